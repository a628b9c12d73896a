package hustings.verify.jpf.driver;

/** Added to every record that JPF loads, because reflection is slow there. */
public interface Fingerprinted {
  /** What {@link Fingerprints#of} gives for the record as it was compiled. */
  long hustingsFingerprint();
}
