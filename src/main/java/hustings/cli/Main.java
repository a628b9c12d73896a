package hustings.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import hustings.cli.campaign.CampaignCommand;
import hustings.cli.compare.CompareCommand;
import hustings.cli.networks.TopologyCommand;
import hustings.cli.oracle.ConformCommand;
import hustings.cli.oracle.NewCommand;
import hustings.cli.oracle.ValidateCommand;
import hustings.cli.oracle.VectorsCommand;
import hustings.cli.run.RunCommand;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.Version;
import hustings.verify.trace.Story;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point: picks the command, and turns whatever stops it into an exit code. */
@Command(
    name = "hustings",
    description = "Verified reference models of leader election.",
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    versionProvider = Main.Release.class)
public final class Main {
  static final int BAD_INPUT = 2;

  /** Not 1, which a script would take for a violation. */
  private static final int INTERNAL_ERROR = 70;

  private static final List<Class<?>> COMMANDS =
      List.of(
          ListCommand.class,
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
          AutoComplete.GenerateCompletion.class);

  private Main() {}

  public static void main(String[] args) {
    System.exit(
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args));
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    CommandLine line = commandLine(args).setOut(out).setErr(err);
    line.setParameterExceptionHandler(
        (problem, unused) -> {
          String command = problem.getCommandLine().getCommandSpec().qualifiedName();
          return refuse(err, problem.getMessage() + " (see " + command + " --help)");
        });
    line.setExecutionExceptionHandler(
        (problem, command, parsed) -> stopped(problem, command, args));
    try {
      return line.execute(args);
    } catch (Error problem) {
      return stopped(problem, line, args);
    } finally {
      out.flush();
      err.flush();
    }
  }

  /** Reading a command's annotations is slow, so only the one that is named is loaded. */
  private static CommandLine commandLine(String... args) {
    List<Class<?>> named =
        COMMANDS.stream()
            .filter(type -> type != AutoComplete.GenerateCompletion.class)
            .filter(
                type -> args.length > 0 && type.getAnnotation(Command.class).name().equals(args[0]))
            .toList();
    CommandLine line = new CommandLine(new Main());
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

  private static int stopped(Throwable problem, CommandLine command, String... args) {
    if (problem instanceof InvalidInputException) {
      return refuse(command.getErr(), String.valueOf(problem.getMessage()));
    }
    Result result;
    if (problem instanceof HaltException) {
      result =
          Result.of(Verdict.BROKEN, "program", String.join(" ", args))
              .withReason(String.valueOf(problem.getMessage()));
    } else if (problem instanceof OutOfMemoryError) {
      result =
          Result.of(Verdict.INCONCLUSIVE, "none", String.join(" ", args))
              .withReason(
                  "ran out of memory; try a smaller scope, or more heap with HUSTINGS_JAVA_OPTS=-Xmx8g");
    } else {
      command.getErr().println("hustings: internal error");
      problem.printStackTrace(command.getErr());
      return INTERNAL_ERROR;
    }
    command
        .getOut()
        .println(
            Arrays.asList(args).contains("--json") ? Reports.json(result) : Reports.text(result));
    return result.verdict().exitCode();
  }

  private static int refuse(PrintWriter err, String message) {
    err.println("hustings: " + Story.printable(message.replace('\n', ' ')));
    return BAD_INPUT;
  }

  static final class Release implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"hustings " + Version.current()};
    }
  }
}
