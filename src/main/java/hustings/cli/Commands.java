package hustings.cli;

import hustings.cli.compare.CompareCommand;
import hustings.cli.networks.TopologyCommand;
import hustings.cli.options.OutputFiles;
import hustings.cli.options.RequestCommand;
import hustings.cli.oracle.ConformCommand;
import hustings.cli.oracle.NewCommand;
import hustings.cli.oracle.ValidateCommand;
import hustings.cli.oracle.VectorsCommand;
import hustings.cli.programs.AdapterCommand;
import hustings.cli.suite.VerifyCommand;
import hustings.model.InvalidInputException;
import hustings.verify.Version;
import hustings.verify.Watchdog;
import hustings.verify.request.Options;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The commands, and the reading of their options. */
@Command(
    name = "hustings",
    description = "Verified reference models of leader election.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    versionProvider = Commands.Release.class)
final class Commands {

  private static final List<Class<?>> COMMANDS =
      List.of(
          ListCommand.class,
          VerifyCommand.class,
          CheckCommand.class,
          MergeCommand.class,
          ReplayCommand.class,
          RunCommand.class,
          CampaignCommand.class,
          CompareCommand.class,
          ConformCommand.class,
          ValidateCommand.class,
          VectorsCommand.class,
          NewCommand.class,
          TopologyCommand.class,
          AdapterCommand.class,
          AutoComplete.GenerateCompletion.class);

  private Commands() {}

  /** Runs a command, and lets through whatever it throws. */
  static int execute(PrintWriter out, PrintWriter err, List<String> args) {
    CommandLine line = commandLine(args).setOut(out).setErr(err);
    try {
      ParseResult parsed = line.parseArgs(args.toArray(String[]::new));
      if (parsed.hasSubcommand()) {
        OutputFiles unused = OutputFiles.of(parsed.subcommand());
      }
      Duration patience =
          parsed.hasSubcommand()
                  && parsed.subcommand().commandSpec().userObject()
                      instanceof RequestCommand command
              ? command.request().find(Options.REPLY_TIMEOUT)
              : null;
      return Watchdog.run(Instant.MAX, patience, () -> new CommandLine.RunLast().execute(parsed));
    } catch (CommandLine.ParameterException e) {
      String command = e.getCommandLine().getCommandSpec().qualifiedName();
      throw new InvalidInputException(
          plainly(String.valueOf(e.getMessage())) + " (see " + command + " --help)", e);
    } catch (CommandLine.ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The parser speaks of Java's types and of its own indexes. */
  private static String plainly(String message) {
    return message
        .replaceFirst("is not (an int|a long)$", "is not a whole number, or is too large")
        .replaceFirst("is not a double$", "is not a number")
        .replaceFirst("is not a boolean$", "is not true or false")
        .replaceFirst("positional parameter at index \\S+ \\((\\w+)\\)", "$1")
        .replaceFirst("^(Unmatched arguments?) (at|from) index \\d+", "$1");
  }

  /** The file that a command was asked to save its trace in. */
  static @Nullable Path traceFile(List<String> args) {
    ParseResult parsed = commandLine(args).parseArgs(args.toArray(String[]::new));
    return parsed.hasSubcommand() ? parsed.subcommand().matchedOptionValue("--trace", null) : null;
  }

  /** Reading a command's annotations is slow, so only the one that is named is loaded. */
  private static CommandLine commandLine(List<String> args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type != AutoComplete.GenerateCompletion.class)
            .filter(
                type ->
                    !args.isEmpty() && type.getAnnotation(Command.class).name().equals(args.get(0)))
            .toList();
    CommandLine line = new CommandLine(new Commands());
    (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
    for (CommandLine each : line.getSubcommands().values()) {
      if (each.getCommand() instanceof RequestCommand command) {
        command.declareOptions(each.getCommandSpec());
      }
    }
    line.getCommandSpec()
        .usageMessage()
        .footer(
            "%nExamples:",
            "  hustings verify",
            "  hustings check chang-roberts --topology ring:5 --ids all",
            "%nExit codes: 0 holds or passed, 1 violated, 2 bad input, 3 inconclusive, 4 broken program.");
    return line.setCaseInsensitiveEnumValuesAllowed(true).setExpandAtFiles(false);
  }

  static final class Release implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"hustings " + Version.current()};
    }
  }
}
