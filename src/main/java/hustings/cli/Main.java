package hustings.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.cli.report.TraceOption;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.verify.request.Response;
import hustings.verify.trace.Story;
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
    int code = INTERNAL_ERROR;
    try {
      code = run(out, new PrintWriter(System.err, true, UTF_8), args);
    } finally {
      // Even reporting an error can run out of memory, and the JVM would then exit 1.
      ExitGuard.exit(code);
    }
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    try {
      int code = runOrThrow(out, err, List.of(args));
      if (out.checkError()) {
        err.println("hustings: cannot write to stdout, so the answer is incomplete");
        return code == 0 ? BAD_INPUT : code;
      }
      return code;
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

  /** Runs a command, and gives a verdict even if its subject hangs or breaks. */
  private static int runOrThrow(PrintWriter out, PrintWriter err, List<String> args) {
    try {
      return InvalidInputException.building(() -> Commands.execute(out, err, args));
    } catch (HaltException | OutOfMemoryError e) {
      Response response = Response.stopped(e, String.join(" ", args));
      return TraceOption.report(response, out, args.contains("--json"), Commands.traceFile(args));
    }
  }
}
