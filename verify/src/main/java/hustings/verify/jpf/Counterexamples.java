package hustings.verify.jpf;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.jpf.driver.FingerprintedExecution;
import hustings.verify.jpf.driver.GivenSchedule;
import hustings.verify.jpf.driver.GlobalSearch;
import hustings.verify.simulate.Shrinker;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Violations under JPF: those that it finds, and those that it is asked to confirm. */
final class Counterexamples {
  /** A wrong model's states may never end, and JPF goes depth first, so its search is limited. */
  private static final long MOST_TRANSITIONS = 50_000;

  private static final int LEAST_DEPTH = 100;

  private Counterexamples() {}

  /** Lets JPF search with no hint, and falls back on the known schedule if it finds nothing. */
  static Result search(Jpf jpf, Trace known) throws JpfException {
    Configuration configuration = known.configuration();
    // JPF takes up to two steps for each event, and more for its coins.
    int depth = 2 * Math.max(LEAST_DEPTH, 2 * known.events().size());
    JpfOutput search = jpf.attempt(new GlobalSearch(configuration), MOST_TRANSITIONS, depth);
    Result found = foundBy(search, configuration, jpf.limits());
    return found != null
        ? found
        : follow(jpf, known, "JPF's own search, which is limited, found nothing; explore");
  }

  /** The violation that a search reported, if there is one and it replays outside JPF. */
  static @Nullable Result foundBy(JpfOutput search, Configuration configuration, Limits limits) {
    if (search.violation() == null) {
      return null;
    }
    Trace trace =
        Replay.run(configuration, events(configuration, search.choices()), search.loopStart());
    if (trace.violation() == null || !search.sawBroken(trace.violation().property())) {
      return null;
    }
    return search
        .addFiguresTo(Result.violated(JpfEngine.NAME, Shrinker.shrink(trace, limits).trace()))
        .withNote("JPF's own search found this; its schedule was then replayed and shrunk");
  }

  /** Has JPF run a known schedule, and demands that it breaks the same property there. */
  static Result follow(Jpf jpf, Trace known, String finder) throws JpfException {
    Property property = Objects.requireNonNull(known.violation()).property();
    GivenSchedule schedule =
        new GivenSchedule(known.configuration(), known.events(), known.loopStart());
    JpfOutput run = jpf.run(schedule, known.events().size());

    String did;
    try {
      if (run.sawBroken(property)) {
        did = "and saw the same property break";
      } else {
        run.requireCovers(transitions(known), "the replay");
        if (property != Property.BOUND) {
          throw new JpfException("JPF ran that schedule and saw nothing wrong");
        }
        did = "through the same states; messages are counted outside JPF";
      }
    } catch (JpfException e) {
      throw new JpfException(
          "another engine finds a violation of "
              + property.label()
              + " (see it with --engine auto), which JPF did not confirm. "
              + e.getMessage(),
          e);
    }
    return run.addFiguresTo(Result.violated(JpfEngine.NAME, known))
        .withNote(finder + " found this schedule, and JPF then ran it " + did);
  }

  private static Graph transitions(Trace trace) {
    Graph graph = new Graph();
    FingerprintedExecution execution = new FingerprintedExecution(trace.configuration());
    for (Event event : trace.events()) {
      execution.take(event, 1);
      graph.addTransition(execution.transition());
    }
    return graph;
  }

  /** The events that JPF's choices stand for, as far as they can happen outside it. */
  private static List<Event> events(Configuration configuration, List<Integer> choices) {
    World world = World.initial(configuration);
    List<Event> events = new ArrayList<>();
    for (int at = 0; at + 1 < choices.size(); at += 2) {
      List<Event> possible = Rules.events(world);
      Event event = choices.get(at) < possible.size() ? possible.get(choices.get(at)) : null;
      for (int skipped = 0; skipped < choices.get(at + 1) && event != null; skipped++) {
        event = world.copy().apply(event).alternative();
      }
      if (event == null) {
        break;
      }
      events.add(world.apply(event).event());
    }
    return events;
  }
}
