package hustings.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.StuckException;
import hustings.verify.Verdict;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.program.TimeUpException;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import java.io.PrintWriter;
import java.util.List;

/** The entry point: runs a command, and turns whatever stops it into an exit code. */
public final class Main {
  static final int BAD_INPUT = 2;

  /** Not 1, which a script would take for a violation. */
  private static final int INTERNAL_ERROR = 70;

  private Main() {}

  public static void main(String[] args) {
    ExitGuard.install();
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    // What an algorithm prints must not mix with the answer.
    System.setOut(System.err);
    ExitGuard.exit(run(out, new PrintWriter(System.err, true, UTF_8), args));
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      return runOrThrow(out, err, List.of(args));
    } catch (InvalidInputException e) {
      err.println(
          "hustings: " + Story.printable(String.valueOf(e.getMessage()).replace('\n', ' ')));
      return BAD_INPUT;
    } catch (RuntimeException | Error e) {
      err.println("hustings: internal error");
      e.printStackTrace(err);
      return INTERNAL_ERROR;
    } finally {
      out.flush();
      err.flush();
    }
  }

  /**
   * Runs one command on behalf of another.
   *
   * @throws InvalidInputException in place of exit code 2
   */
  public static int runOrThrow(PrintWriter out, PrintWriter err, List<String> args) {
    Result result;
    try {
      return Commands.execute(out, err, args);
    } catch (InvalidInputException e) {
      throw e;
    } catch (StuckException e) {
      result = e.result(String.join(" ", args));
    } catch (BrokenProgramException e) {
      result = Result.of(Verdict.BROKEN, "program", String.join(" ", args)).withReason(e.reason());
      Trace trace = e.trace();
      result = trace == null ? result : result.withTrace(trace);
    } catch (HaltException e) {
      result =
          Result.of(
                  e instanceof TimeUpException ? Verdict.INCONCLUSIVE : Verdict.BROKEN,
                  "program",
                  String.join(" ", args))
              .withReason(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      result =
          Result.of(Verdict.INCONCLUSIVE, "none", String.join(" ", args))
              .withReason(Reason.OUT_OF_MEMORY);
    }
    return TraceOption.report(result, out, args.contains("--json"), Commands.traceFile(args));
  }
}
