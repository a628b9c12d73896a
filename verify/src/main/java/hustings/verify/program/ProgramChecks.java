package hustings.verify.program;

import static java.util.stream.Collectors.joining;

import hustings.model.InvalidInputException;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Rules;
import hustings.model.network.Starters;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.prove.Prover;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Tally;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * What checking a program adds to an engine's work. Engines list states, and so do not count
 * messages: the bound is tried in sampled runs, on larger networks too.
 */
public final class ProgramChecks {
  private static final int SAMPLED_RUNS = 12;

  private final ProgramAlgorithm program;
  private @Nullable Result largerNetworks;

  public ProgramChecks(ProgramAlgorithm program) {
    this.program = program;
  }

  /**
   * The engine, with the runs that look for too many messages.
   *
   * @throws InvalidInputException if it is the prover, and the program gives no state
   */
  public Engine around(Engine engine) {
    if (engine instanceof Prover && !program.statesRepeat()) {
      throw new InvalidInputException(
          "--engine prove needs a program that gives its \"state\" in every reply; try --engine explore");
    }
    return (configuration, limits) -> {
      Result result = check(engine, configuration, limits);
      // Now, because a sweep may store this result before it ends.
      program.spotCheck(result.trace());
      for (String trusted : program.trusted()) {
        result = result.withNote(trusted);
      }
      return withShortTrace(result);
    };
  }

  /** Audits the program, shortens a trace of too many messages, and says what was trusted. */
  public Result conclude(Result result) {
    program.audit(result.trace());
    List<String> trusted = program.trusted();
    return new Result(
        result.verdict(),
        result.engine(),
        result.scope() + trusted.stream().map(words -> "; " + words).collect(joining()),
        result.figures(),
        result.notes().stream().filter(note -> !trusted.contains(note)).toList(),
        withShortTrace(result).trace(),
        result.reason());
  }

  private Result check(Engine engine, Configuration configuration, Limits limits) {
    boolean bounded = program.spec().bound().isPresent();
    Trace excess = bounded || !program.statesRepeat() ? sample(configuration, limits) : null;
    if (excess != null) {
      return Result.violated(Run.ENGINE, excess);
    }
    Result result = engine.check(configuration, limits);
    if (result.verdict() != Verdict.HOLDS || !bounded) {
      return result;
    }
    Result larger = onLargerNetworks(configuration, limits);
    if (larger.verdict() != Verdict.PASSED) {
      return larger;
    }
    return result.withNote(larger.notes().get(0));
  }

  private Result withShortTrace(Result result) {
    Trace trace = result.trace();
    if (trace == null || !breaksBound(trace)) {
      return result;
    }
    return new Result(
        result.verdict(),
        result.engine(),
        result.scope(),
        result.figures(),
        result.notes(),
        shortened(trace),
        result.reason());
  }

  /**
   * Audits a stored trace that has been replayed on the program. It may have been cut short in a
   * run that does not end, which only going on can show.
   */
  public Trace confirm(Trace replayed) {
    boolean mayBeCutShort = replayed.violation() == null && !program.statesRepeat();
    Trace whole = mayBeCutShort ? carriedOn(replayed) : replayed;
    program.audit(whole);
    return mayBeCutShort && breaksBound(whole) ? shortened(whole) : whole;
  }

  /** The trace with one way for it to go on, if that never ends, and otherwise as it is. */
  private static Trace carriedOn(Trace trace) {
    World world = World.initial(trace.configuration());
    trace.events().forEach(world::apply);
    List<Event> events = new ArrayList<>(trace.events());
    Random random = new Random(1);
    while (!Rules.isQuiescent(world) && events.size() < 1000 * (1 + trace.events().size())) {
      List<Event> next = new ArrayList<>(Rules.events(world));
      next.removeAll(Rules.faults(world));
      Event event = next.get(random.nextInt(next.size()));
      events.add(event);
      Outcome outcome = world.apply(event);
      if (outcome.reaction() != null && outcome.reaction().violation() != null) {
        Trace whole = Replay.run(trace.configuration(), events);
        return breaksBound(whole) ? whole : trace;
      }
    }
    return trace;
  }

  private static @Nullable Trace sample(Configuration configuration, Limits limits) {
    for (int seed = 0; seed < SAMPLED_RUNS && !limits.isOutOfTime(); seed++) {
      Trace trace =
          simulator(configuration, limits)
              .schedule(seed < 2 ? Schedule.lockstep(seed) : Schedule.skewed(seed))
              .starters(seed % 2 == 0 ? 1 : configuration.nodes())
              .run()
              .trace();
      if (trace != null) {
        // The engine will find a shorter way to break any other property.
        return breaksBound(trace) ? trace : null;
      }
    }
    return null;
  }

  /** Done once, and the same for every configuration. If it has passed, it has one note. */
  private synchronized Result onLargerNetworks(Configuration checked, Limits limits) {
    if (largerNetworks == null) {
      largerNetworks = tryLargerNetworks(checked, limits);
    }
    return largerNetworks;
  }

  private Result tryLargerNetworks(Configuration checked, Limits limits) {
    Result passed = Result.of(Verdict.PASSED, Run.ENGINE, "");
    List<String> tried = new ArrayList<>();
    boolean fromZero =
        IntStream.range(0, checked.nodes()).allMatch(id -> checked.nodeWithId(id) >= 0);
    for (Topology topology : larger(checked.topology())) {
      int nodes = topology.nodes();
      for (boolean ascending : new boolean[] {true, false}) {
        long[] ids =
            LongStream.range(0, nodes)
                .map(node -> (ascending ? node : nodes - 1 - node) + (fromZero ? 0 : 1))
                .toArray();
        Conditions conditions = Conditions.DEFAULT.with(Starters.ALL);
        Run run = simulator(new Configuration(program, topology, ids, conditions), limits).run();
        Trace trace = run.trace();
        Violation violation = run.violation();
        if (trace != null && breaksBound(trace)) {
          return Result.violated(Run.ENGINE, trace)
              .withNote("--like also holds a program to the message bound on larger networks");
        } else if (violation != null) {
          return passed.withNote(
              "outside this scope, a run on %s breaks %s; check that network too"
                  .formatted(topology.name(), violation.property().label()));
        } else if (run.verdict() != Verdict.PASSED) {
          return Result.inconclusive(
              Run.ENGINE, checked, "trying the bound on " + topology.name() + ": " + run.reason());
        }
      }
      tried.add(topology.name());
    }
    return passed.withNote(
        "the message bound was kept in sampled runs, which is no proof"
            + (tried.isEmpty() ? "" : "; also on " + String.join(", ", tried)));
  }

  private List<Topology> larger(Topology checked) {
    List<Topology> all =
        switch (program.spec().networks()) {
          case HIVE -> List.of(lattice(checked, 2), lattice(checked, 3));
          case COMPLETE -> List.of(Topologies.complete(4), Topologies.complete(12));
          default -> IntStream.of(4, 8, 16, 32, 64).mapToObj(Topologies::ring).toList();
        };
    return all.stream().filter(topology -> topology.nodes() > checked.nodes()).toList();
  }

  private static Topology lattice(Topology like, int size) {
    Lattice lattice = like.lattice().orElseThrow();
    return Topologies.lattice(lattice.shape(), size);
  }

  private static Simulator simulator(Configuration configuration, Limits limits) {
    return new Simulator(configuration).limits(limits.withProgress(Progress.SILENT));
  }

  private static boolean breaksBound(Trace trace) {
    Violation violation = trace.violation();
    return violation != null && violation.property() == Property.BOUND;
  }

  /** Ends a trace at the first message too many, or soon after its pattern shows. */
  private Trace shortened(Trace trace) {
    Configuration real = trace.configuration();
    Tally tally = new Tally(real);
    List<Step> steps = Replay.steps(trace);
    for (int index = 0; index < steps.size(); index++) {
      tally.count(steps.get(index).outcome());
      if (tally.violation() != null) {
        return Replay.run(real, trace.events().subList(0, index + 1));
      }
    }
    return Replay.run(
        new Configuration(
            program.with(Runaway.NEAR), real.topology(), real.ids(), real.conditions()),
        trace.events());
  }
}
