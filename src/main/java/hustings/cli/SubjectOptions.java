package hustings.cli;

import hustings.cli.programs.ReplyTimeoutOption;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Configuration;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Names what {@code check}, {@code run} and {@code campaign} work on. */
public final class SubjectOptions {
  private static final double NEVER = 1e9;
  private static final Duration GRACE = Duration.ofSeconds(2);

  @CommandLine.Spec(CommandLine.Spec.Target.MIXEE)
  private CommandSpec command;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "ALG",
      description = "A name from 'list', or a .java file.")
  private @Nullable String algorithm;

  @Option(
      names = "--program",
      paramLabel = "CMD",
      description = "In place of ALG: the shell command that runs an election in any language.")
  private @Nullable String program;

  @Option(
      names = "--winner",
      paramLabel = "WHO",
      description = "The id that the program must elect: any (default), max or min.")
  private @Nullable String winner;

  @Option(
      names = "--like",
      paramLabel = "ALG",
      description = "Hold the program to this algorithm's assumptions, promises and message bound.")
  private @Nullable String like;

  @Option(
      names = "--unchanged",
      description = "Let --results resume: nothing that the program loads has changed since.")
  private boolean unchanged;

  @Mixin private ReplyTimeoutOption replyTimeout;

  /** Opens the subject. A program is first shown a node of the command's own network. */
  public Subject open() {
    return open(this::sample);
  }

  /**
   * Opens the subject.
   *
   * @param sample gives a configuration like those that a program will meet
   */
  public Subject open(Function<Algorithm<?, ?>, Configuration> sample) {
    if (program == null) {
      if (algorithm == null) {
        throw new InvalidInputException("name an algorithm from 'list', or give --program CMD");
      } else if (winner != null || like != null || unchanged) {
        throw new InvalidInputException("--winner, --like and --unchanged are only for --program");
      }
      return new Subject(AlgorithmArgument.resolve(algorithm));
    } else if (algorithm != null) {
      throw new InvalidInputException(
          "give '%s' or --program, not both; put the whole command in quotes, or try --like %s"
              .formatted(algorithm, algorithm));
    }
    Spec promises = like == null ? null : AlgorithmArgument.resolve(like).spec();
    Path results = valueOf("--results") instanceof Path file ? file : null;
    if (results != null && results.toFile().length() > 0 && !unchanged) {
      throw new InvalidInputException(
          results
              + " already has results, and Hustings cannot see all the code that a program loads;"
              + " add --unchanged to resume if none of it has changed, or else remove the file");
    }
    Program process = Program.of(program, replyTimeout.patience()).within(timeLimit());
    try {
      ProgramAlgorithm adapted = ProgramAlgorithm.of(process, promises, winner(), sample);
      return new Subject(process, adapted, results != null);
    } catch (RuntimeException | Error e) {
      process.close();
      throw e;
    }
  }

  /** A little past {@code --timeout}, so that an engine has the chance to stop by itself. */
  private Duration timeLimit() {
    Object given = valueOf("--timeout");
    double seconds = given instanceof Double limit && limit > 0 ? Math.min(limit, NEVER) : NEVER;
    return Duration.ofMillis((long) (1000 * seconds)).plus(GRACE);
  }

  /** An option that the command may have in another mixin. */
  private @Nullable Object valueOf(String name) {
    OptionSpec option = command.findOption(name);
    return option == null ? null : option.getValue();
  }

  private @Nullable Winner winner() {
    if (winner == null) {
      return null;
    }
    return switch (winner.toLowerCase(Locale.ROOT)) {
      case "any" -> Winner.ANY;
      case "max" -> Winner.MAX;
      case "min" -> Winner.MIN;
      default -> throw new InvalidInputException("--winner must be any, max or min");
    };
  }

  private Configuration sample(Algorithm<?, ?> subject) {
    NetworkOptions network =
        network(command).orElseGet(() -> CommandLine.populateCommand(new NetworkOptions()));
    return network.scope(subject).sweep(subject).get(0);
  }

  private static Optional<NetworkOptions> network(CommandSpec spec) {
    return spec.userObject() instanceof NetworkOptions found
        ? Optional.of(found)
        : spec.mixins().values().stream().flatMap(mixin -> network(mixin).stream()).findFirst();
  }
}
