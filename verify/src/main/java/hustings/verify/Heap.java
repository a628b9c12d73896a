package hustings.verify;

/** Notices that memory is running out, before the collector starts to thrash. */
public final class Heap {

  private Heap() {}

  public static boolean isNearlyFull() {
    if (share() < 0.85) {
      return false;
    }
    System.gc();
    return share() > 0.75;
  }

  private static double share() {
    return (double) used() / (double) Runtime.getRuntime().maxMemory();
  }

  /** In bytes, with the garbage that has yet to be collected. */
  public static long used() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
