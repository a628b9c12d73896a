package hustings.verify.program;

/** The program failed on an input that it may never meet, which is not held against it. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Refusal(BrokenProgramException failure) {
    super(String.valueOf(failure.getMessage()).lines().findFirst().orElseThrow(), failure);
  }

  /** Continues the sentence "node 3 threw". */
  @Override
  @SuppressWarnings("OverrideThrowableToString") // Users read it, and the class name is no help.
  public String toString() {
    return "an error (" + getMessage() + ")";
  }
}
