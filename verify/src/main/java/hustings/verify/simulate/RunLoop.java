package hustings.verify.simulate;

import hustings.model.network.Configuration;
import hustings.model.network.Electorate;
import hustings.model.network.Event;
import hustings.model.network.Execution;
import hustings.model.network.FaultEvent;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Quorum;
import hustings.model.network.Reaction;
import hustings.model.network.Referee;
import hustings.model.network.Send;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Reason;
import hustings.verify.Verdict;
import hustings.verify.json.Wire;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** One pass through a run: takes the scheduler's events, and keeps the figures. */
final class RunLoop {
  /** At first each handler is called twice, so that one that is not deterministic shows itself. */
  private static final int EVENTS_CALLED_TWICE = 64;

  private final Execution execution;
  private final World world;
  private final Scheduler scheduler;

  private final RunLimits runLimits;
  private final Map<String, long[]> byKind = new LinkedHashMap<>();
  private final List<Property> unwitnessed;
  private @Nullable List<Event> kept = new ArrayList<>();
  private @Nullable String broken;
  private long events;
  private long busyEvents;
  private long starts;
  private long faults;
  private long lastLearnt;

  RunLoop(Execution execution, Scheduler scheduler, RunLimits runLimits) {
    this.execution = execution;
    world = execution.world();
    this.scheduler = scheduler;

    this.runLimits = runLimits;
    unwitnessed = sometimes();
    witness();
  }

  private List<Property> sometimes() {
    return world.configuration().properties().declared(Property.Kind.SOMETIMES);
  }

  private void witness() {
    if (!unwitnessed.isEmpty() && execution.violation() == null) {
      unwitnessed.removeIf(new Referee(world)::witnesses);
    }
  }

  /** Plays to the end. The events are forgotten once there are more than {@code mostKept}. */
  RunLoop play(Observer observer, long mostKept) {
    while (execution.violation() == null) {
      Event event = scheduler.next(events);
      if (event == null) {
        break;
      }
      Outcome outcome =
          execution.take(event, events < EVENTS_CALLED_TWICE ? 2 : 1, scheduler.chance());
      if (++events > mostKept) {
        kept = null;
      } else if (kept != null) {
        kept.add(outcome.event());
      }
      scheduler.after(outcome);
      count(outcome);
      witness();
      busyEvents = scheduler.clock().quietMoments() == 0 ? events : busyEvents;
      observer.saw(outcome, scheduler.step(), world);
      if (execution.violation() == null && runLimits.shouldStop(outcome, events, scheduler)) {
        break;
      }
    }
    if (runLimits.loopStart() != Trace.NO_LOOP) {
      broken = "a state came round again";
    } else {
      Violation found = execution.violationAtEnd();
      broken = found == null ? null : found.detail();
    }
    return this;
  }

  private void count(Outcome outcome) {

    Reaction reaction = outcome.reaction();
    if (reaction == null) {
      faults += outcome.event() instanceof FaultEvent ? 1 : 0;
      return;
    }
    starts += outcome.event() instanceof Event.Start ? 1 : 0;
    List<Send> sends = reaction.sends();
    for (int index = 0; index < sends.size(); index++) {
      byKind.computeIfAbsent(Wire.kind(sends.get(index).message()), kind -> new long[1])[0]++;
    }
    OptionalLong leader = reaction.after().state().leader();
    if (leader.isPresent() && !leader.equals(reaction.before().state().leader())) {
      lastLearnt = Math.max(lastLearnt, scheduler.step());
    }
  }

  long events() {
    return events;
  }

  /** The events, less those of a long tail in which only heartbeats went on. */
  long eventsThatMatter() {
    return scheduler.hasSettled() ? Math.min(events, 2 * busyEvents) : events;
  }

  /** What went wrong, if some property broke. */
  @Nullable String broken() {
    return broken;
  }

  @Nullable List<Event> kept() {
    return kept;
  }

  long loopStart() {
    return runLimits.loopStart();
  }

  /** The run, whose verdict is {@code violated} only if the replayed trace says so. */
  Run report(Schedule schedule, @Nullable Trace trace, @Nullable String obstacle) {
    Configuration configuration = world.configuration();
    Electorate electorate = new Electorate(world);
    boolean[] led = new boolean[configuration.nodes()];
    List<Long> leaders = new ArrayList<>();
    int components = 0;
    for (int node = 0; node < led.length; node++) {
      int component = electorate.component(node);
      OptionalLong leader = world.actor(node).state().leader();
      components += component == node && world.actor(node).isLive() ? 1 : 0;
      if (configuration.spec().quorum()) {
        // A leader that has lost its majority is of interest only in a failure.
        Quorum quorum = new Quorum(world);
        if (world.actor(node).leads()
            && (broken != null || quorum.isMajority(quorum.followers(node).size()))) {
          leaders.add(configuration.id(node));
        }
      } else if (leader.isPresent() && !led[component] && electorate.isEngaged(node)) {
        led[component] = true;
        leaders.add(leader.getAsLong());
      }
    }
    Map<String, Long> counts = new LinkedHashMap<>();
    byKind.forEach((kind, count) -> counts.put(kind, count[0]));
    Map<Figure, Long> witnesses = new LinkedHashMap<>();
    sometimes()
        .forEach(
            each ->
                witnesses.put(Figure.witness(each.label()), unwitnessed.contains(each) ? 0L : 1L));
    boolean violated = trace != null && trace.violation() != null;
    Reason reason = violated ? null : obstacle == null ? whyNoAnswer() : Reason.of(obstacle);
    return new Run(
        configuration,
        schedule,
        violated ? Verdict.VIOLATED : reason == null ? Verdict.PASSED : Verdict.INCONCLUSIVE,
        List.copyOf(leaders),
        components,
        lastLearnt,
        events,
        execution.counter().messages(),
        Collections.unmodifiableMap(counts),
        starts,
        faults,
        Collections.unmodifiableMap(witnesses),
        scheduler.skipped(),
        trace,
        reason);
  }

  private @Nullable Reason whyNoAnswer() {
    if (broken != null) {
      return Reason.of(broken + "; but " + Simulator.NOT_REPEATABLE);
    } else if (runLimits.reason() != null) {
      return runLimits.reason();
    } else if (scheduler.isAtBound()) {
      return Reason.of("the run stopped at the bound on terms");
    }
    return Referee.isEngaged(world)
        ? null
        : Reason.of("no live node has taken part in an election");
  }
}
