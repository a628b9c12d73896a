package hustings.verify.request;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Result;
import hustings.verify.mpi.MpiAlgorithm;
import hustings.verify.mpi.MpiChecks;
import hustings.verify.objects.NodeClass;
import hustings.verify.program.ExternalChecks;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.program.ProgramChecks;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The election under test, for as long as a command needs it. */
final class Subject implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(2);

  private final Algorithm<?, ?> algorithm;

  private final @Nullable Program program;
  private final @Nullable ExternalChecks checks;
  private final @Nullable NodeClass nodes;

  private Subject(
      Algorithm<?, ?> algorithm,
      @Nullable Program program,
      @Nullable ExternalChecks checks,
      @Nullable NodeClass nodes) {
    this.nodes = nodes;
    this.algorithm = algorithm;
    this.program = program;
    this.checks = checks;
  }

  /** Opens a request's subject. A program is first shown a node of the request's own network. */
  static Subject open(Request request) {
    return open(
        request,
        (plain, program) -> new RequestedScope(plain).options(program).sweep(program).get(0));
  }

  /**
   * Opens a request's subject.
   *
   * @param sample gives a configuration like those that a program will meet
   */
  static Subject open(Request asked, BiFunction<Request, Algorithm<?, ?>, Configuration> sample) {
    if (asked.isGiven(Options.PROGRAM) && asked.isGiven(Options.ALG)) {
      throw new InvalidInputException(
          "give '%1$s' or --program, not both; put the whole command in quotes, or try --like %1$s"
              .formatted(asked.text(Options.ALG, "ALG")));
    }
    Request request = asked.compiled();
    boolean unchanged = request.get(Options.UNCHANGED);
    if (!request.isGiven(Options.PROGRAM, Options.NODES)) {
      if (!request.isGiven(Options.ALG)) {
        throw new InvalidInputException("name an algorithm from 'list', or give --program CMD");
      } else if (request.isGiven(Options.WINNER, Options.LIKE) || unchanged) {
        throw new InvalidInputException("--winner, --like and --unchanged are only for --program");
      }
      return new Subject(request.get(Options.ALG), null, null, null);
    }
    NodeClass nodes =
        request.isGiven(Options.NODES) ? new NodeClass(request.get(Options.NODES)) : null;
    Spec promises =
        request.isGiven(Options.LIKE)
            ? request.get(Options.LIKE).spec()
            : nodes == null ? null : nodes.spec();
    Path results = request.find(Options.RESULTS);
    if (results != null && results.toFile().length() > 0 && !unchanged) {
      throw new InvalidInputException(
          results
              + " already has results, and Hustings cannot see all the code that a program loads;"
              + " add --unchanged to resume if none of it has changed, or else remove the file");
    }
    if (request.isGiven(Options.LEADER_PATTERN)) {
      Duration limit = request.find(Options.TIMEOUT);
      MpiAlgorithm ranks =
          new MpiAlgorithm(
              request.get(Options.PROGRAM),
              request.get(Options.REPLY_TIMEOUT),
              limit == null ? Instant.MAX : Instant.now().plus(limit).plus(GRACE),
              request.get(Options.LEADER_PATTERN),
              Objects.requireNonNullElse(request.find(Options.WINNER), Winner.ANY));
      return new Subject(ranks, null, new MpiChecks(ranks), null);
    }
    Program program = nodes == null ? program(request) : nodes.program();
    try {
      if (request.isGiven(Options.TIMEOUT)) {
        // A little later, so that an engine has the chance to stop by itself.
        program.within(request.get(Options.TIMEOUT).plus(GRACE));
      }
      // These mean nothing until the program has said what it declares.
      Request plain =
          request
              .with(Options.PROPERTIES, null)
              .with(Options.SET, null)
              .with(Options.TERMS, null)
              .with(Options.SETTLE_WITHIN, null);
      ProgramAlgorithm adapted =
          ProgramAlgorithm.of(
              program, promises, request.find(Options.WINNER), other -> sample.apply(plain, other));
      return new Subject(adapted, program, new ProgramChecks(adapted, results != null), nodes);
    } catch (RuntimeException | Error e) {
      program.close();
      throw e;
    }
  }

  static Program program(Request request) {
    return Program.of(request.get(Options.PROGRAM), request.get(Options.REPLY_TIMEOUT));
  }

  Algorithm<?, ?> algorithm() {
    return algorithm;
  }

  /** Those of an MPI program, or null for any other subject. */
  @Nullable MpiChecks mpi() {
    return checks instanceof MpiChecks mpi ? mpi : null;
  }

  /** The networks to choose from where none are given. */
  Networks networks() {
    return algorithm instanceof ProgramAlgorithm adapted
        ? adapted.usualNetworks()
        : algorithm.spec().networks();
  }

  /** The engine, with whatever this subject needs around it. */
  Engine adapt(Engine engine) {
    return checks == null ? engine : checks.around(engine);
  }

  /** One result of many, made safe to store. An adapted engine does this itself. */
  Result spotCheck(Result result) {
    return checks == null ? result : checks.spotCheck(result);
  }

  /**
   * The result, with whatever was taken on trust about this subject. Call it once, before
   * reporting: it is also where a program may turn out to be broken.
   */
  Result qualify(Result result) {
    Result audited = checks == null ? result : checks.conclude(result);
    return nodes == null ? audited : audited.withNotes(nodes.notes());
  }

  @Override
  public void close() {
    if (program != null) {
      program.close();
    } else if (algorithm instanceof MpiAlgorithm ranks) {
      ranks.close();
    }
  }
}
