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
    Runtime runtime = Runtime.getRuntime();
    return (double) (runtime.totalMemory() - runtime.freeMemory()) / (double) runtime.maxMemory();
  }
}
