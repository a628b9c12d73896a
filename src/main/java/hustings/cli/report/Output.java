package hustings.cli.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.options.OutputFiles;
import hustings.verify.request.Request;
import hustings.verify.request.Response;
import hustings.verify.request.Runner;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command writes: its answer to stdout, as text or JSON, and its progress to stderr. */
public final class Output {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(names = "--json", description = "Print one JSON object.")
  private boolean json;

  public boolean isJson() {
    return json;
  }

  public PrintWriter out() {
    return command.commandLine().getOut();
  }

  public PrintWriter err() {
    return command.commandLine().getErr();
  }

  /** Refuses the command if it would write over one of these, which its arguments led to. */
  public void keep(List<Path> inputs) {
    inputs.forEach(OutputFiles.of(command.commandLine().getParseResult())::keep);
  }

  public void print(Supplier<String> text, Supplier<ObjectNode> object) {
    out().println(json ? object.get().toString() : text.get());
  }

  /** Shows progress until it is closed. */
  public ProgressDisplay progress() {
    return new ProgressDisplay(err());
  }

  /** Runs a request, showing its progress. */
  public Response run(Request request) {
    try (ProgressDisplay progress = progress()) {
      return Runner.run(request, progress);
    }
  }
}
