package hustings.verify.jpf.driver;

/**
 * Calls to this class are redirected to JPF's {@code Verify}, so that we compile without JPF.
 *
 * <p>JPF is set to tell states apart by the primitive variables of the methods under way, and not
 * by the heap. So a caller holds a fingerprint in one, and nothing else that varies.
 */
public final class JpfChoices {
  private JpfChoices() {}

  /** Makes JPF store the state, and backtrack if it has been there before. */
  static native void breakTransition(String reason);

  /**
   * Makes JPF go on once with each number in a closed range. If there are several, it first stores
   * and matches the state.
   */
  static native int getInt(int min, int max);
}
