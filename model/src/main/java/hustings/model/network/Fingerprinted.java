package hustings.model.network;

/** Added to every record that JPF loads, because reflection is slow there. */
public interface Fingerprinted {
  /** What {@link Contents#hash} gives for the record as it was compiled. */
  long hustingsFingerprint();
}
