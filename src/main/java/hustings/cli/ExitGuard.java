package hustings.cli;

import hustings.verify.Verdict;
import java.util.Arrays;

/** A user's handler that calls System.exit(0) must not pass for a verdict. */
final class ExitGuard {
  private static volatile boolean finished;

  private ExitGuard() {}

  static void install() {
    Runtime.getRuntime().addShutdownHook(new Thread(ExitGuard::refuseOthersExit));
  }

  /** The one way out that the guard allows. */
  static void exit(int code) {
    finished = true;
    System.exit(code);
  }

  /** A signal takes another path, with no such frame. */
  private static void refuseOthersExit() {
    if (!finished
        && Thread.getAllStackTraces().values().stream()
            .flatMap(Arrays::stream)
            .anyMatch(
                frame ->
                    frame.getClassName().equals("java.lang.Runtime")
                        && frame.getMethodName().equals("exit"))) {
      System.err.println(
          "hustings: broken: the algorithm called System.exit, so there is no verdict");
      Runtime.getRuntime().halt(Verdict.BROKEN.exitCode());
    }
  }
}
