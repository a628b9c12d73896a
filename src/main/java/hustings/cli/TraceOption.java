package hustings.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.verify.Result;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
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

  /** Prints a result, saves its trace if asked, and returns the exit code. */
  public int report(Result result, Output output) {
    return report(result, output, file);
  }

  public static int report(Result result, Output output, @Nullable Path file) {
    return report(result, output.out(), output.isJson(), file);
  }

  static int report(Result result, PrintWriter out, boolean asJson, @Nullable Path file) {
    Trace trace = result.trace();
    ObjectNode json = Reports.json(result);
    Path saved = trace == null ? null : file;
    if (trace != null && saved != null) {
      save(trace, saved);
      json.put("trace", saved.toString());
    }
    out.println(
        asJson
            ? json.toString()
            : Reports.text(result) + (saved == null ? "" : "\nThe trace is in " + saved));
    return result.verdict().exitCode();
  }

  public static void save(Trace trace, Path file) {
    Output.save(file, TraceFile.format(trace));
  }
}
