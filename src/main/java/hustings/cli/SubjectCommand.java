package hustings.cli;

import hustings.cli.options.RequestCommand;
import hustings.cli.report.Output;
import hustings.cli.report.TraceOption;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.Response;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** A command that gives a verdict on an algorithm, or on a program in its place. */
abstract class SubjectCommand extends RequestCommand {
  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ALG",
      description = "A name from 'list', or a .java file.")
  private @Nullable String algorithm;

  @Mixin TraceOption trace;
  @Mixin Output output;

  SubjectCommand(Request.Kind kind) {
    super(kind);
  }

  @Override
  public Integer call() {
    Request request = request().withText(Options.ALG, algorithm);
    return report(output.run(request.with(Options.TRACED, trace.file() != null)));
  }

  /** Shows the answer, and returns the exit code. */
  int report(Response response) {
    return trace.report(response, output);
  }
}
