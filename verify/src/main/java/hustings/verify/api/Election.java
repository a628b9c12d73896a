package hustings.verify.api;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.Watchdog;
import hustings.verify.auto.Engines;
import hustings.verify.logs.Validation;
import hustings.verify.oracle.Conformance;
import hustings.verify.oracle.ConformanceScope;
import hustings.verify.oracle.Implementation;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.program.ProgramChecks;
import hustings.verify.request.CheckJob;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.Sweep;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.source.SourceFiles;
import hustings.verify.sweep.JobRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An election under test, and the scope to test it in. It is immutable: each setting gives a new
 * one.
 *
 * <pre>{@code
 * Election.of(new MyElection()).on("ring:1..5").ids("all").assertHolds();
 * Election.program("python3 node.py").assertConformsTo("chang-roberts");
 * }</pre>
 *
 * <p>An {@code assert} method throws an {@link AssertionError} that tells the trace, and never
 * passes on {@code inconclusive}. The others return what they found. Bad settings are an {@link
 * InvalidInputException}, and a program that misbehaves is some other {@link HaltException}.
 */
public final class Election {

  private final @Nullable Algorithm<?, ?> algorithm;
  private final String command;
  private final Settings settings;

  private Election(@Nullable Algorithm<?, ?> algorithm, String command, Settings settings) {
    this.algorithm = algorithm;
    this.command = command;
    this.settings = settings;
  }

  public static Election of(Algorithm<?, ?> algorithm) {
    String name = algorithm.getClass().getName();
    Spec unused = Watchdog.run(Instant.MAX, () -> SourceFiles.specOf(algorithm, name));
    return new Election(algorithm, "", new Settings());
  }

  /** A built-in algorithm by name, or a {@code .java} file. */
  public static Election named(String nameOrFile) {
    return of(Watchdog.run(Instant.MAX, () -> SourceFiles.resolve(nameOrFile)));
  }

  /** An outside program, as a line for the shell. Each check starts it and ends it. */
  public static Election program(String command) {
    return new Election(null, command, new Settings());
  }

  /** Holds a program to an algorithm's assumptions, promises and message bound. */
  public Election like(String nameOrFile) {
    requireProgram("like");
    return changed(copy -> copy.like = SourceFiles.resolve(nameOrFile).spec());
  }

  /** The id that a program must elect. */
  public Election winner(Winner promised) {
    requireProgram("winner");
    return changed(copy -> copy.winner = promised);
  }

  /** The networks, as in {@code ring:5} or {@code hive:1..2}. */
  public Election on(String family) {
    return changed(copy -> copy.networks = NetworkList.of(family));
  }

  public Election on(Topology topology) {
    return changed(copy -> copy.networks = NetworkList.of(topology));
  }

  /** The id orders, as in {@code all}, {@code descending} or {@code random:7}. */
  public Election ids(String orders) {
    return changed(copy -> copy.ids = IdOrders.parse(orders));
  }

  /** One id for each node, in node order. */
  public Election ids(long... order) {
    return changed(copy -> copy.ids = IdOrders.listed(order));
  }

  public Election starters(Starters who) {
    return changed(copy -> copy.starters = who);
  }

  public Election unorderedLinks() {
    return under(Conditions::unordered);
  }

  public Election earlyTimeouts() {
    return under(Conditions::withEarlyTimeouts);
  }

  /** How often a periodic timer may fire between one fault and the next. */
  public Election beats(int most) {
    return changed(copy -> copy.conditions = settings.conditions(Starters.ANY).withBeats(most));
  }

  public Election losses(int most) {
    return upTo(most, Fault.LOSS);
  }

  public Election duplicates(int most) {
    return upTo(most, Fault.DUPLICATE);
  }

  public Election crashes(int most) {
    return upTo(most, Fault.CRASH);
  }

  public Election recoveries(int most) {
    return upTo(most, Fault.RECOVERY);
  }

  public Election changes(int most) {
    return upTo(most, Fault.CHANGE);
  }

  /** What is wrong before the election begins. */
  public Election damage(Damage damage) {
    return under(before -> before.with(damage));
  }

  public Election engine(Engines chosen) {
    return changed(copy -> copy.engine = chosen);
  }

  public Election maxStates(long most) {
    return changed(copy -> copy.maxStates = most);
  }

  /** How long each check may take. */
  public Election timeout(Duration longest) {
    return changed(copy -> copy.timeout = longest);
  }

  /** How long a program or a handler may take over one input. */
  public Election replyTimeout(Duration longest) {
    return changed(copy -> copy.replyTimeout = longest);
  }

  /** Checks every schedule. What has not been set follows from what the election declares. */
  public Result check() {
    if (algorithm != null) {
      return watched(() -> check(algorithm, algorithm.spec().networks(), UnaryOperator.identity()));
    }
    return withProgram(
        program -> {
          ProgramChecks checks = new ProgramChecks(program);
          return checks.conclude(check(program, program.usualNetworks(), checks::around));
        });
  }

  public Result assertHolds() {
    return Expectation.verdict(check(), Verdict.HOLDS);
  }

  /** Asserts that the check finds a counterexample, and that this is what it breaks. */
  public Result assertViolates(Property property) {
    return Expectation.violation(check(), property);
  }

  /** Plays one execution. All nodes start, unless {@link #starters} says otherwise. */
  public Run run(Schedule schedule) {
    if (algorithm != null) {
      return run(algorithm, schedule);
    }
    return withProgram(
        program -> {
          Run run = run(program, schedule);
          Result unused = new ProgramChecks(program).conclude(run.result());
          return run;
        });
  }

  /** Asserts that one execution in lock-step elects a leader and breaks no property. */
  public Run assertRuns() {
    return assertRuns(Schedule.LOCKSTEP);
  }

  public Run assertRuns(Schedule schedule) {
    Run run = run(schedule);
    Expectation.verdict(run.result(), Verdict.PASSED);
    return run;
  }

  /** Compares this election with a reference, input by input, in the scope that conform takes. */
  public Result conformTo(Algorithm<?, ?> reference) {
    Supplier<Implementation> implementations =
        () ->
            algorithm == null
                ? Implementation.of(settings.program(command))
                : Implementation.of(algorithm);
    return watched(
        () ->
            Conformance.check(
                    ConformanceScope.plan(reference, settings.scope(Starters.ANY)),
                    implementations,
                    settings.limits())
                .result());
  }

  /** Asserts that no difference is found. The result says whether the scope was only sampled. */
  public Result assertConformsTo(Algorithm<?, ?> reference) {
    return Expectation.verdict(conformTo(reference), Verdict.HOLDS, Verdict.PASSED);
  }

  public Result assertConformsTo(String nameOrFile) {
    return assertConformsTo(SourceFiles.resolve(nameOrFile));
  }

  /** Judges the logs of a real run, with this algorithm as the reference. They give the network. */
  public Result validate(List<Path> logs) {
    if (algorithm == null) {
      throw new InvalidInputException(
          "logs are validated against an algorithm: begin with Election.named or Election.of");
    }
    return watched(
        () ->
            Validation.check(algorithm, logs, settings.conditions(Starters.ANY), Progress.SILENT)
                .result());
  }

  /** Asserts that the logs are of a finished run that some execution of this algorithm explains. */
  public Result assertExplains(List<Path> logs) {
    return Expectation.verdict(validate(logs), Verdict.PASSED);
  }

  private Result check(Algorithm<?, ?> subject, Networks kind, UnaryOperator<Engine> adapt) {
    Limits limits = settings.limits();
    return JobRunner.run(
        CheckJob.of(
            subject, kind, settings.scope(Starters.ANY), settings.engine, null, adapt, limits),
        limits);
  }

  private Run run(Algorithm<?, ?> subject, Schedule schedule) {
    Sweep sweep = settings.scope(Starters.ALL).sweep(subject);
    if (sweep.size() > 1) {
      throw new InvalidInputException(
          "a run takes one configuration, and the settings give " + sweep.size());
    }
    Configuration only = sweep.get(0);
    return settings.watched(
        new Simulator(only).schedule(schedule).limits(settings.limits())::run,
        stuck -> Run.abandoned(only, schedule, String.valueOf(stuck.getMessage())));
  }

  private Result watched(Supplier<Result> work) {
    return settings.watched(
        work, stuck -> stuck.result(algorithm == null ? command : algorithm.spec().name()));
  }

  private <T> T withProgram(Function<ProgramAlgorithm, T> work) {
    try (Program program = settings.program(command)) {
      return work.apply(
          ProgramAlgorithm.of(
              program,
              settings.like,
              settings.winner,
              subject -> settings.scope(Starters.ANY).sweep(subject).get(0)));
    }
  }

  private void requireProgram(String setting) {
    if (algorithm != null) {
      throw new InvalidInputException(
          setting + " is only for a program; an algorithm declares it in its spec");
    }
  }

  /** Up to so many faults of a kind. */
  public Election upTo(int most, Fault kind) {
    return under(before -> before.with(before.budget().with(kind, most)));
  }

  private Election under(UnaryOperator<Conditions> change) {
    return changed(
        copy -> {
          copy.conditions = change.apply(settings.conditions(Starters.ANY));
          copy.faultsGiven = true;
        });
  }

  private Election changed(Consumer<Settings> change) {
    Settings copy = settings.copy();
    change.accept(copy);
    return new Election(algorithm, command, copy);
  }
}
