package hustings.verify;

import java.util.Locale;

/** The answer of a check, with the command line's exit code for it. */
public enum Verdict {
  /** The whole stated scope was covered. */
  HOLDS(0),
  /** A sample showed nothing wrong. */
  PASSED(0),
  VIOLATED(1),
  /** A limit was hit, a proof did not close, or the engine is not installed. */
  INCONCLUSIVE(3),
  /** An outside program crashed, hung or broke the protocol. */
  BROKEN(4);

  private final int exitCode;

  Verdict(int exitCode) {
    this.exitCode = exitCode;
  }

  public int exitCode() {
    return exitCode;
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
