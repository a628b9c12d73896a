package hustings.cli;

import hustings.cli.campaign.CampaignCommand;
import hustings.cli.compare.CompareCommand;
import hustings.cli.networks.TopologyCommand;
import hustings.cli.oracle.ConformCommand;
import hustings.cli.oracle.NewCommand;
import hustings.cli.oracle.ValidateCommand;
import hustings.cli.oracle.VectorsCommand;
import hustings.cli.programs.AdapterCommand;
import hustings.cli.run.RunCommand;
import hustings.cli.suite.VerifyCommand;
import hustings.model.InvalidInputException;
import hustings.verify.Version;
import hustings.verify.Watchdog;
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
public final class Commands {
  private static final double NEVER = 1e9;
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
      Duration timeout = duration(parsed, "--timeout");
      return Watchdog.run(
          timeout == null ? Instant.MAX : Instant.now().plus(timeout),
          duration(parsed, "--reply-timeout"),
          () -> new CommandLine.RunLast().execute(parsed));
    } catch (CommandLine.ParameterException e) {
      throw misuse(e);
    } catch (CommandLine.ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  /** The file that a command was asked to save its trace in. */
  static @Nullable Path traceFile(List<String> args) {
    ParseResult parsed = commandLine(args).parseArgs(args.toArray(String[]::new));
    return valueOf(parsed, "--trace") instanceof Path file ? file : null;
  }

  /** The command itself refuses a time that is not above 0. */
  private static @Nullable Duration duration(ParseResult parsed, String option) {
    return valueOf(parsed, option) instanceof Double seconds && seconds > 0
        ? Duration.ofMillis((long) (1000 * Math.min(seconds, NEVER)))
        : null;
  }

  private static @Nullable Object valueOf(ParseResult parsed, String option) {
    return parsed.hasSubcommand() ? parsed.subcommand().matchedOptionValue(option, null) : null;
  }

  /**
   * Refuses options that a command does not have, or values of the wrong type, without running it.
   */
  public static void requireUsage(List<String> args) {
    CommandLine line = commandLine(args);
    line.getSubcommands()
        .values()
        .forEach(command -> command.getCommandSpec().parser().collectErrors(true));
    for (Exception problem : line.parseArgs(args.toArray(String[]::new)).subcommand().errors()) {
      // What is missing may yet be supplied, as --programs does.
      if (problem instanceof CommandLine.ParameterException e
          && !(e instanceof CommandLine.MissingParameterException)) {
        throw misuse(e);
      }
    }
  }

  /** A command's options, without their dashes. */
  public static List<String> optionsOf(String command) {
    return commandLine(List.of(command)).getSubcommands().values().stream()
        .flatMap(only -> only.getCommandSpec().options().stream())
        .map(option -> option.longestName().substring("--".length()))
        .toList();
  }

  private static InvalidInputException misuse(CommandLine.ParameterException problem) {
    String command = problem.getCommandLine().getCommandSpec().qualifiedName();
    return new InvalidInputException(
        problem.getMessage() + " (see " + command + " --help)", problem);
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
