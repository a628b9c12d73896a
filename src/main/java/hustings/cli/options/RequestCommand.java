package hustings.cli.options;

import hustings.verify.request.Option;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A command that takes some of a request's {@link Options}. */
public abstract class RequestCommand implements Callable<Integer> {
  private final Request.Kind kind;
  private final List<Option<?>> options;

  @Spec private CommandSpec command;

  /** With all the options of a kind of request. */
  protected RequestCommand(Request.Kind kind) {
    this.kind = kind;
    options = Options.of(kind);
  }

  /** With just these, for a command that passes them on to others. */
  protected RequestCommand(Option<?>... options) {
    kind = Request.Kind.CHECK;
    this.options = List.of(options);
  }

  /** Tells picocli of the options. The help lists them before the command's own. */
  public void declareOptions(CommandSpec spec) {
    int order = Integer.MIN_VALUE;
    for (Option<?> option : options) {
      spec.addOption(
          OptionSpec.builder(option.toString())
              .type(option.isRepeatable() ? String[].class : option.type())
              .paramLabel(option.label())
              .description(option.help(spec.name()))
              .order(order++)
              .build());
    }
  }

  /** The options that were given. */
  public Request request() {
    Request request = Request.of(kind);
    for (Option<?> option : options) {
      List<String> texts = command.findOption(option.toString()).stringValues();
      if (!texts.isEmpty()) {
        request = request.withText(option, String.join(",", texts));
      }
    }
    return request;
  }
}
