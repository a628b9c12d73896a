package hustings.cli.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.verify.Result;
import hustings.verify.request.Response;
import hustings.verify.simulate.Run;
import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --trace}, and the report that mentions the file. */
public final class TraceOption {
  @Option(names = "--trace", paramLabel = "FILE", description = "Save the trace here, for replay.")
  private @Nullable Path file;

  public @Nullable Path file() {
    return file;
  }

  /** Prints an answer, saves its trace if asked, and returns the exit code. */
  public int report(Response response, Output output) {
    return report(response, output.out(), output.isJson(), file);
  }

  public static int report(
      Response response, PrintWriter out, boolean asJson, @Nullable Path file) {
    ObjectNode json = response.json();
    Run run = response.run();
    String saved = "";
    if (file != null && response.saveTrace(file)) {
      json.put("trace", file.toString());
      saved = "\nThe trace is in " + file;
    }

    Result result = response.result();
    out.println(
        asJson
            ? json.toString()
            : (run == null ? Reports.text(result) : new RunReport(run, result).text()) + saved);
    if (file != null && saved.isEmpty() && response.trace() != null) {
      throw new InvalidInputException(
          "%s was not written: a saved trace has at most %s events"
              .formatted(file, Response.LONGEST_SAVED_RUN));
    }
    return response.result().verdict().exitCode();
  }
}
