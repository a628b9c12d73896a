package hustings.verify.api;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.CutOffException;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.StuckException;
import hustings.verify.Verdict;
import hustings.verify.Watchdog;
import hustings.verify.auto.Engines;
import hustings.verify.mpi.LeaderPattern;
import hustings.verify.networks.files.NetworkFile;
import hustings.verify.objects.MutableNode;
import hustings.verify.objects.NodeClass;
import hustings.verify.program.TimeUpException;
import hustings.verify.request.Option;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.RequestedScope;
import hustings.verify.request.Response;
import hustings.verify.request.Runner;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.source.ClassPath;
import hustings.verify.source.SourceFiles;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.Suite;
import hustings.verify.suite.SuiteRunner;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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

  private final Request request;

  private Election(Request request) {
    this.request = request;
  }

  public static Election of(Algorithm<?, ?> algorithm) {
    String name = algorithm.getClass().getName();
    Spec unused = Watchdog.run(Instant.MAX, () -> SourceFiles.specOf(algorithm, name));
    return new Election(Request.of(Request.Kind.CHECK).with(Options.ALG, algorithm));
  }

  /**
   * Mutable objects. Their classes are loaded anew for each check, so a test sees none of their
   * static fields.
   */
  public static Election of(Class<? extends MutableNode<?>> nodes) {
    return new Election(
        Request.of(Request.Kind.CHECK).with(Options.NODES, NodeClass.Source.of(nodes)));
  }

  /**
   * A built-in algorithm by name, or a {@code .java} file.
   *
   * @param classPath the jars and folders that a file with a {@link MutableNode} needs
   */
  public static Election named(String nameOrFile, Path... classPath) {
    Request named =
        Request.of(Request.Kind.CHECK)
            .withText(Options.ALG, nameOrFile)
            .with(
                Options.CLASS_PATH,
                classPath.length == 0 ? null : new ClassPath(List.of(classPath)));
    Request compiled = Watchdog.run(Instant.MAX, named::compiled);
    return compiled.isGiven(Options.NODES) ? new Election(compiled) : of(compiled.get(Options.ALG));
  }

  /** An outside program, as a line for the shell. Each check starts it and ends it. */
  public static Election program(String command) {
    return new Election(Request.of(Request.Kind.CHECK).with(Options.PROGRAM, command));
  }

  /** Runs a suite file, as {@code verify} does, and returns how each check went. */
  public static List<CheckOutcome> runSuite(Path file) {
    return new SuiteRunner(
            Request.of(Request.Kind.CHECK), each -> Runner.run(each, Progress.SILENT))
        .run(Suite.read(file), false, null, outcome -> {});
  }

  /** Asserts that some check of a suite file ran, and that each gave what the file expects. */
  public static List<CheckOutcome> assertSuitePasses(Path file) {
    return Expectation.suite(runSuite(file));
  }

  /**
   * Any option of {@code check}, {@code run} or {@code conform}, named and written as in a suite:
   * {@code option("no-reduce", true)}, {@code option("failed", "each")}.
   */
  public Election option(String name, Object value) {
    Option<?> option =
        Options.named(name, Request.Kind.CHECK, Request.Kind.RUN, Request.Kind.CONFORM);
    Object items = value instanceof Map<?, ?> map ? map.entrySet() : value;
    return new Election(
        request.withText(
            option, items instanceof Collection<?> all ? joined(all) : value.toString()));
  }

  /** Holds a program to an algorithm's assumptions, promises and message bound. */
  public Election like(String nameOrFile) {
    requireProgram("like");
    return with(Options.LIKE, SourceFiles.resolve(nameOrFile));
  }

  /** Makes it an MPI program, whose ranks print their leader as the pattern's first group. */
  public Election leaderPattern(String regex) {
    requireProgram("leaderPattern");
    return with(Options.LEADER_PATTERN, LeaderPattern.parse(regex));
  }

  /** The id that a program must elect. */
  public Election winner(Winner promised) {
    requireProgram("winner");
    return with(Options.WINNER, promised);
  }

  /** The networks, as in {@code ring:5} or {@code hive:1..2}, or the name of a network file. */
  public Election on(String familyOrFile) {
    return with(Options.TOPOLOGY, NetworkList.parse(familyOrFile));
  }

  /** The network in a GraphML, DOT or edge-list file. */
  public Election on(Path file) {
    return on(NetworkFile.read(file).topology());
  }

  public Election on(Topology topology) {
    return with(Options.TOPOLOGY, NetworkList.of(topology));
  }

  /** The id orders, as in {@code all}, {@code descending} or {@code random:7}. */
  public Election ids(String orders) {
    return with(Options.IDS, IdOrders.parse(orders));
  }

  /** One id for each node, in node order. */
  public Election ids(long... order) {
    return with(Options.IDS, IdOrders.listed(order));
  }

  public Election starters(Starters who) {
    return starters(
        who.mode() == Starters.Mode.LISTED
            ? joined(who.nodes())
            : who.mode().name().toLowerCase(Locale.ROOT));
  }

  /** Who starts: {@code any}, {@code all}, {@code each} in turn, or nodes by index or name. */
  public Election starters(String who) {
    return with(Options.STARTERS, who);
  }

  public Election unorderedLinks() {
    return with(Options.LINKS, Links.UNORDERED);
  }

  public Election earlyTimeouts() {
    return with(Options.TIMEOUTS, Options.Timeouts.EARLY);
  }

  /** A message takes up to so long, in the unit of the timers. */
  public Election delay(long longest) {
    return with(Options.DELAY, longest);
  }

  /** Every timer may run so many percent fast or slow. */
  public Election drift(int percent) {
    return with(Options.DRIFT, percent);
  }

  /** Judges only the properties of these names. */
  public Election properties(String... names) {
    return with(Options.PROPERTIES, List.of(names));
  }

  /** Gives a parameter that the algorithm declares. */
  public Election set(String name, long value) {
    return with(
        Options.SET,
        Stream.concat(request.get(Options.SET).stream(), Stream.of(name + "=" + value)).toList());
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

  /** Up to so many faults of a kind. */
  public Election upTo(int most, Fault kind) {
    if (!Fault.COUNTED.contains(kind)) {
      throw new InvalidInputException(kind + " has no budget; give one of " + Fault.COUNTED);
    }
    return with(Options.budget(kind), most);
  }

  /** What is wrong before the election begins. */
  public Election damage(Damage damage) {
    // Even no damage is a choice of faults, which the links stand for.
    return with(Options.LINKS, request.get(Options.LINKS))
        .at(Options.FAILED, damage.failed())
        .at(Options.CRASHED, damage.crashed())
        .at(Options.ABSENT, damage.absent())
        .at(Options.DOWN, damage.downLinks());
  }

  public Election engine(Engines chosen) {
    return with(Options.ENGINE, chosen);
  }

  public Election maxStates(long most) {
    return with(Options.MAX_STATES, most);
  }

  /** How long each check may take. */
  public Election timeout(Duration longest) {
    return with(Options.TIMEOUT, longest);
  }

  /** How long a program or a handler may take over one input. */
  public Election replyTimeout(Duration longest) {
    return with(Options.REPLY_TIMEOUT, longest);
  }

  /** Checks every schedule. What has not been set follows from what the election declares. */
  public Result check() {
    return result(request);
  }

  public Result assertHolds() {
    return Expectation.verdict(check(), Verdict.HOLDS);
  }

  /** Asserts that the check finds a counterexample, and that this is what it breaks. */
  public Result assertViolates(Property property) {
    return assertViolates(property.label());
  }

  /** The same by name, for the algorithm's own properties too. A {@code sometimes} has no trace. */
  public Result assertViolates(String property) {
    return Expectation.violation(check(), property);
  }

  /** Plays one execution. All nodes start, unless {@link #starters} says otherwise. */
  public Run run(Schedule schedule) {
    Request asked =
        request
            .as(Request.Kind.RUN)
            .with(Options.SCHEDULE, schedule.kind())
            .with(Options.SEED, schedule.seed());
    try {
      return Objects.requireNonNull(Runner.run(asked, Progress.SILENT).run());
    } catch (StuckException | CutOffException e) {
      if (!asked.isGiven(Options.ALG)) {
        throw e;
      }
      Configuration only = new RequestedScope(asked).only(asked.get(Options.ALG));
      return Run.abandoned(only, schedule, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Asserts that one execution (by default in lock-step) elects a leader and breaks no property.
   */
  public Run assertRuns() {
    return assertRuns(new Schedule(request.get(Options.SCHEDULE), request.get(Options.SEED)));
  }

  public Run assertRuns(Schedule schedule) {
    Run run = run(schedule);
    Expectation.verdict(run.result(), Verdict.PASSED);
    return run;
  }

  /** Compares this election with a reference, input by input, in the scope that conform takes. */
  public Result conformTo(Algorithm<?, ?> reference) {
    return result(
        request
            .as(Request.Kind.CONFORM)
            .with(Options.IMPLEMENTATION, request.find(Options.ALG))
            .with(Options.ALG, reference));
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
    if (!request.isGiven(Options.ALG)) {
      throw new InvalidInputException(
          "logs are validated against an algorithm: begin with Election.named or Election.of");
    }
    return result(request.as(Request.Kind.VALIDATE).withLogs(logs));
  }

  /** Asserts that the logs are of a finished run that some execution of this algorithm explains. */
  public Result assertExplains(List<Path> logs) {
    return Expectation.verdict(validate(logs), Verdict.PASSED);
  }

  private Result result(Request asked) {
    try {
      return Runner.run(asked, Progress.SILENT).result();
    } catch (StuckException | TimeUpException | CutOffException e) {
      Algorithm<?, ?> algorithm = request.find(Options.ALG);
      NodeClass.Source nodes = request.find(Options.NODES);
      String name =
          algorithm != null
              ? algorithm.spec().name()
              : nodes != null ? nodes.name() : request.get(Options.PROGRAM);
      return Response.stopped(e, name).result();
    }
  }

  private void requireProgram(String setting) {
    if (request.isGiven(Options.ALG)) {
      throw new InvalidInputException(
          setting + " is only for a program; an algorithm declares it in its spec");
    }
  }

  private Election at(Option<String> option, List<Integer> places) {
    return with(option, places.isEmpty() ? null : joined(places));
  }

  private <T> Election with(Option<T> option, @Nullable T value) {
    Request changed = request.with(option, value);
    // A budget that makes no sense is refused where it is set.
    Conditions unused = new RequestedScope(changed).conditions();
    return new Election(changed);
  }

  private static String joined(Collection<?> values) {
    return values.stream().map(String::valueOf).collect(Collectors.joining(","));
  }
}
