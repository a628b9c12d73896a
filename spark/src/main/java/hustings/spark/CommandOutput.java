package hustings.spark;

import java.io.Serializable;

/** How one command ended, and what it printed. */
record CommandOutput(int exit, String out, String err) implements Serializable {
  static final int VIOLATED = 1;
  static final int BAD_INPUT = 2;
  static final int INCONCLUSIVE = 3;
  static final int BROKEN = 4;
  static final int INTERNAL_ERROR = 70;

  /** Whether it is about the user's input or program, so that other shards need not go on. */
  boolean endsTheJob() {
    return exit == BAD_INPUT || exit == BROKEN;
  }

  /**
   * Whether the application gave a verdict. A JVM that cannot start also exits 1, but is silent.
   */
  boolean isVerdict() {
    return (exit == 0 || exit == VIOLATED || exit == INCONCLUSIVE) && out.contains("scope");
  }
}
