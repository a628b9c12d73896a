package hustings.verify.simulate;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Execution;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.Loop;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.verify.json.Wire;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One try of the shrinker. It plays the moves that can still happen, then lets the network run on
 * in lock-step, and stops at the first broken property.
 */
final class ShrinkAttempt {
  private static final int CALLS_TO_SHOW_NONDETERMINISM = 32;

  private final World world;
  private final Property wanted;
  private final boolean loops;
  private final int mostEvents;
  private final Execution execution;
  private final Scheduler scheduler;
  private final Map<Snapshot, Integer> seenAfter = new HashMap<>();
  private final List<Move> played = new ArrayList<>();

  /** On lossy links, by node, port and kind: the message that was sent last. */
  private final Map<List<Object>, Input> newest = new HashMap<>();

  private int scripted;
  private long repeated;
  private int loopStart = Trace.NO_LOOP;
  private @Nullable Property broken;

  ShrinkAttempt(Configuration configuration, Property wanted, boolean loops, int mostEvents) {
    this.wanted = wanted;
    this.loops = loops;
    this.mostEvents = mostEvents;
    execution = new Execution(configuration);
    world = execution.world();
    scheduler = new Scheduler(world, RunPlan.UNEVENTFUL);
    judge();
  }

  ShrinkAttempt play(List<Move> moves, boolean loosely) {
    for (Move move : moves) {
      while (!isOver() && isWaitedFor(move.in(world, loosely))) {
        runOn();
      }
      Event event = (loosely ? renewed(move) : move).in(world, loosely);
      event =
          isOver() || !Rules.allows(world, event)
              ? null
              : TermBound.admit(world, event, scheduler.chance());
      if (event != null) {
        apply(event);
        scripted = played.size();
      }
    }
    boolean more = true;
    while (more && !isOver()) {
      more = runOn();
    }
    return this;
  }

  /** Dropping a term renumbers the later ones, and a lossy link still holds the old messages. */
  private Move renewed(Move move) {
    return move.event() instanceof Event.Deliver deliver
            && move.item() instanceof Input.Receive item
        ? new Move(deliver, newest.getOrDefault(key(deliver.node(), item), item))
        : move;
  }

  private static List<Object> key(int node, Input.Receive item) {
    return List.of(node, item.port(), Wire.kind(item.message()));
  }

  /** Whether owed starts, or the rest of a round, must come before an event. */
  private boolean isWaitedFor(Event event) {
    if (world.owedStarts() > 0) {
      return !(event instanceof Event.Start);
    }
    return world.globals().turn() != Globals.BETWEEN_ROUNDS
        && !(event instanceof Event.Deliver || event instanceof Event.Round);
  }

  private boolean runOn() {
    Event event = scheduler.next(played.size());
    if (event != null) {
      apply(event);
    }
    return event != null;
  }

  private void apply(Event event) {
    Input item = Step.item(world, event);
    Outcome outcome =
        execution.take(
            event,
            wanted == Property.DETERMINISM ? CALLS_TO_SHOW_NONDETERMINISM : 1,
            scheduler.chance());
    played.add(new Move(outcome.event(), item));
    for (Outcome.Posted posted : outcome.posted()) {
      if (world.configuration().conditions().lossy()
          && posted.item() instanceof Input.Receive sent) {
        newest.put(key(posted.node(), sent), sent);
      }
    }
    scheduler.after(outcome);
    judge();
  }

  private void judge() {
    Violation violation = execution.violation();
    if (violation != null) {
      broken = violation.property();
    } else if (wanted == Property.BOUND
        && world.owedStarts() == 0
        && execution.violationAtEnd() != null) {
      broken = wanted;
    } else if (loops) {
      Integer earlier = seenAfter.putIfAbsent(world.snapshot(), played.size());
      if (earlier != null && breaksByRepeating(earlier)) {
        broken = wanted;
        loopStart = earlier;
      }
    }
  }

  private boolean breaksByRepeating(int from) {
    Loop loop =
        Loop.of(
            world, from, played.subList(from, played.size()).stream().map(Move::event).toList());
    repeated += played.size() - from;
    Violation violation = loop.isRandom() ? null : loop.violation();
    return violation != null && violation.property().label().equals(wanted.label());
  }

  private boolean isOver() {
    return broken != null || played.size() >= mostEvents;
  }

  boolean showsViolation() {
    return broken != null && broken.label().equals(wanted.label());
  }

  List<Move> played() {
    return played;
  }

  /** The events up to the last of the given moves that happened. */
  List<Move> opening() {
    return played.subList(0, scripted);
  }

  int loopStart() {
    return loopStart;
  }

  /** What the try cost, in events or their equal. */
  long work() {
    long span = RunLimits.span(world.configuration());
    return span + repeated + played.size() * (loops ? 1 + span / 8 : 1);
  }
}
