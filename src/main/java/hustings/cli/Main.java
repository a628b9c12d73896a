package hustings.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.verify.Heap;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.Version;
import hustings.verify.program.TimeUpException;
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

  private static volatile boolean finished;

  private Main() {}

  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(Main::refuseOthersExit));
    int exit =
        run(
            new PrintWriter(System.out, true, UTF_8),
            new PrintWriter(System.err, true, UTF_8),
            args);
    finished = true;
    System.exit(exit);
  }

  /**
   * A user's handler that calls System.exit(0) must not pass for a verdict. A signal takes another
   * path.
   */
  private static void refuseOthersExit() {
    if (!finished
        && Thread.getAllStackTraces().values().stream()
            .flatMap(Arrays::stream)
            .anyMatch(
                frame ->
                    frame.getClassName().equals("java.lang.Runtime")
                        && frame.getMethodName().equals("exit"))) {
      System.err.println(
          "hustings: broken: the algorithm called System.exit, so there is no verdict");
      Runtime.getRuntime().halt(Verdict.BROKEN.exitCode());
    }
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
    CommandLine line = commandLine(args).setOut(out).setErr(err);
    Result result;
    try {
      return execute(line, args);
    } catch (InvalidInputException e) {
      throw e;
    } catch (HaltException e) {
      result =
          Result.of(
                  e instanceof TimeUpException ? Verdict.INCONCLUSIVE : Verdict.BROKEN,
                  "program",
                  String.join(" ", args))
              .withReason(String.valueOf(e.getMessage()));
    } catch (OutOfMemoryError e) {
      result =
          Result.of(Verdict.INCONCLUSIVE, "none", String.join(" ", args)).withReason(Heap.ADVICE);
    }
    out.println(args.contains("--json") ? Reports.json(result) : Reports.text(result));
    return result.verdict().exitCode();
  }

  private static int execute(CommandLine line, List<String> args) {
    try {
      return new CommandLine.RunLast().execute(line.parseArgs(args.toArray(String[]::new)));
    } catch (CommandLine.ParameterException e) {
      throw misuse(e);
    } catch (CommandLine.ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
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

  static final class Release implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"hustings " + Version.current()};
    }
  }
}
