package hustings.verify.simulate;

import hustings.model.InvalidInputException;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Lose;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.network.Violation;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import hustings.verify.trace.Waits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Makes a counterexample shorter and easier to follow. It drops the starts, faults and deliveries
 * that do not matter. Some failures show only once the network is quiet, so those traces stay long;
 * in them the few steps that matter come first, and the rest are in the order sent.
 */
public final class Shrinker {
  /** In events played. The result is the best that was found by then. */
  private static final long MOST_WORK = 1_500_000;

  /** Snapshots of a longer loop would take more memory than shrinking is worth. */
  private static final long MOST_SITES_REMEMBERED = 2_000_000;

  /**
   * A shrunk counterexample.
   *
   * @param opening how many of its first steps set up the failure. The rest hold no start or fault
   *     that could be left out, and deliver the oldest message first
   */
  public record Shrunk(Trace trace, int opening) {
    /** Where the reader should look, or nothing if that is everywhere. */
    public List<String> notes() {
      if (opening == 0 || opening >= trace.events().size() / 2) {
        return List.of();
      }
      return List.of(
          (opening == 1 ? "step 1 sets" : "steps 1 to " + opening + " set")
              + " up the failure; after that, messages just arrive in the order sent"
              + (trace.configuration().spec().startsAll() ? ", and any other nodes start" : ""));
    }

    /** The violation, with the notes. */
    public Result result(String engine) {
      return Result.violated(engine, trace).withNotes(notes());
    }
  }

  private final Configuration configuration;
  private final Property property;
  private final boolean loops;
  private final Limits limits;
  private ShrinkAttempt best;
  private long work;

  private Shrinker(Trace trace, Property property, Limits limits) {
    this.property = property;
    this.limits = limits;
    loops = trace.loops();
    configuration = trace.configuration();
    List<Move> moves =
        Replay.steps(trace).stream().map(step -> new Move(step.event(), step.item())).toList();
    best = new ShrinkAttempt(configuration, property, loops, moves.size()).play(moves, false);
  }

  /** A trace of the same configuration that breaks the same property, and is no longer. */
  public static Trace shrink(Trace trace) {
    return shrink(trace, Limits.none()).trace();
  }

  /** Shrinks until nothing more can go, or the deadline has come. */
  public static Shrunk shrink(Trace trace, Limits limits) {
    Property property =
        Objects.requireNonNull(trace.violation(), "the trace breaks no property").property();
    int length = trace.events().size();
    Shrunk unchanged = new Shrunk(trace, length);
    long sites = (long) length * trace.configuration().nodes();
    // A path to the bound on terms stands for every outcome of its coins, which an edit would not.
    if (trace.events().contains(new Event.PassBound())
        || length > MOST_WORK / 4
        || (trace.loops() && sites > MOST_SITES_REMEMBERED)) {
      return unchanged;
    }
    Shrinker shrinker = new Shrinker(trace, property, limits);
    if (!shrinker.best.showsViolation()) {
      return unchanged;
    }
    ShrinkAttempt found = shrinker.search();
    List<Event> events = found.played().stream().map(Move::event).toList();
    try {
      Trace replayed = Replay.run(trace.configuration(), events, found.loopStart());
      Violation violation = replayed.violation();
      return violation != null && violation.property().label().equals(property.label())
          ? new Shrunk(
              Waits.joined(replayed),
              Waits.stepsLeft(replayed, Math.min(found.opening().size(), replayed.events().size())))
          : unchanged;
    } catch (InvalidInputException notRepeatable) {
      return unchanged;
    }
  }

  private ShrinkAttempt search() {
    int before;
    do {
      before = best.played().size();
      drop(Move::isCause, true);
      drop(move -> true, true);
      hasten();
      drop(move -> true, false);
    } while (best.played().size() < before && hasTime());
    return best;
  }

  /**
   * Tries leaving out runs of moves, long ones first and from the end.
   *
   * @param shorter a try must shorten the whole trace; otherwise it must shorten the opening
   */
  private void drop(Predicate<Move> droppable, boolean shorter) {
    for (int width = places(droppable, shorter).size(); width > 0; width = narrower(width)) {
      List<Integer> places = places(droppable, shorter);
      for (int end = places.size(); end > 0 && hasTime(); ) {
        int start = Math.max(0, end - width);
        if (succeeds(without(moves(shorter), places.subList(start, end)), shorter)) {
          places = places(droppable, shorter);
        }
        end = Math.min(start, places.size());
      }
    }
  }

  /** Tries to come to the point sooner: a woken node starts by itself, or a loss comes earlier. */
  private void hasten() {
    for (int place = 0; place < best.played().size() && hasTime(); place++) {
      List<Move> moves = best.played();
      if (moves.get(place).event() instanceof Event.Deliver deliver) {
        List<Move> started = new ArrayList<>(moves.subList(place, moves.size()));
        started.set(0, new Move(new Event.Start(deliver.node()), null));
        List<Move> lost = new ArrayList<>(moves);
        lost.set(
            place,
            new Move(
                new Lose(deliver.node(), deliver.port(), deliver.position()),
                moves.get(place).item()));
        boolean hasLoss = moves.stream().anyMatch(move -> move.event() instanceof Lose);
        boolean mayStart = configuration.conditions().starters().mode() == Starters.Mode.ANY;
        if ((hasLoss && succeeds(lost, true)) || (mayStart && succeeds(started, true))) {
          place = -1;
        }
      }
    }
  }

  private static int narrower(int width) {
    return width == 1 ? 0 : (width + 1) / 2;
  }

  private boolean succeeds(List<Move> moves, boolean shorter) {
    return succeeds(moves, shorter, false) || succeeds(moves, shorter, true);
  }

  private boolean succeeds(List<Move> moves, boolean shorter, boolean loosely) {
    ShrinkAttempt tried =
        new ShrinkAttempt(configuration, property, loops, best.played().size())
            .play(moves, loosely);
    work += tried.work();
    boolean better =
        tried.played().size() < best.played().size()
            || causes(tried) < causes(best)
            || (!shorter && tried.opening().size() < best.opening().size());
    if (better && tried.showsViolation()) {
      best = tried;
      return true;
    }
    return false;
  }

  private static long causes(ShrinkAttempt rehearsal) {
    return rehearsal.played().stream().filter(Move::isCause).count();
  }

  private List<Move> moves(boolean whole) {
    return whole ? best.played() : best.opening();
  }

  private List<Integer> places(Predicate<Move> droppable, boolean whole) {
    List<Move> moves = moves(whole);
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < moves.size(); place++) {
      if (droppable.test(moves.get(place))) {
        places.add(place);
      }
    }
    return places;
  }

  private static List<Move> without(List<Move> moves, List<Integer> places) {
    List<Move> rest = new ArrayList<>(moves.size());
    int from = 0;
    for (int place : places) {
      rest.addAll(moves.subList(from, place));
      from = place + 1;
    }
    rest.addAll(moves.subList(from, moves.size()));
    return rest;
  }

  private boolean hasTime() {
    return work < MOST_WORK && !limits.isOutOfTime();
  }
}
