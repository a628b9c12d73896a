package hustings.model.network;

import hustings.model.NodeState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Follows an execution from some state, to say what would be wrong if it came back there and went
 * round for ever. Only a fair loop of the calm counts.
 */
public final class Loop {

  private final World world;
  private final long firstStep;

  /** By node: what has been owed all along. */
  private final Map<Integer, List<Obligation>> putOff = new HashMap<>();

  private final Referee referee;
  private final boolean[] active;

  /** By node: the first change of its opinion. */
  private final Map<Integer, Reaction> changes = new LinkedHashMap<>();

  /** The nodes that have changed their leader. */
  private final Set<Integer> wavering = new HashSet<>();

  private long steps;
  private boolean stormy;
  private boolean timed;
  private boolean random;
  private @Nullable Violation unmet;

  /** Begins at the world's present state, after so many steps. */
  public Loop(World world, long steps) {
    this.world = world;
    firstStep = steps + 1;
    referee = new Referee(world);
    active = new boolean[world.configuration().nodes()];
    for (int node = Obligation.TIME.node(); node < world.configuration().nodes(); node++) {
      List<Obligation> owed = Obligation.at(world, node);
      if (!owed.isEmpty()) {
        putOff.put(node, new ArrayList<>(owed));
      }
    }
  }

  /** Goes once round some events, in a copy of the world at which they begin. */
  public static Loop of(World head, long steps, List<Event> events) {
    World world = head.copy();
    Loop loop = new Loop(world, steps);
    for (Event event : events) {
      loop.saw(world.apply(event));
    }
    return loop;
  }

  /** Takes in an event that has just been applied to the world. */
  public void saw(Outcome outcome) {
    steps++;
    Event event = outcome.event();
    timed |= event instanceof Event.Elapse || event instanceof Event.NextRound;
    stormy |= Obligation.isStormy(world, event);
    Reaction reaction = outcome.reaction();
    if (reaction != null) {
      active[reaction.before().node()] = true;
      random |= reaction.isRandom();
      if (reaction.changesOpinion()) {
        changes.putIfAbsent(reaction.before().node(), reaction);
      }
      if (!reaction.before().state().leader().equals(reaction.after().state().leader())) {
        wavering.add(reaction.before().node());
      }
      release(reaction.before().node(), outcome);
    }
    release(Obligation.ROUND.node(), outcome);
    release(Obligation.TIME.node(), outcome);
    unmet = unmet == null ? referee.eventually() : unmet;
    // Where opinions are allowed to change for ever, each of them is as good as the last.
    if (unmet == null
        && reaction != null
        && reaction.changesOpinion()
        && !world.configuration().spec().hasTerms()
        && !world.configuration().properties().judges(Property.SETTLING)) {
      Violation wrong = referee.settled();
      unmet =
          wrong == null
              ? null
              : new Violation(
                  wrong.property(),
                  "it never holds for good, since " + words(reaction),
                  wrong.nodes());
    }
  }

  private void release(int node, Outcome outcome) {
    List<Obligation> owed = putOff.isEmpty() ? null : putOff.get(node);
    if (owed != null) {
      owed.remove(Obligation.metBy(outcome));
      owed.retainAll(Obligation.at(world, node));
      if (owed.isEmpty()) {
        putOff.remove(node);
      }
    }
  }

  /**
   * Whether it tossed coins or drew delays. It then shows a violation only if no outcome leads out.
   */
  public boolean isRandom() {
    return random;
  }

  /** What going round for ever breaks, given that the world is back where it began. */
  public @Nullable Violation violation() {
    if (steps == 0 || stormy || !putOff.isEmpty()) {
      return null;
    }
    JudgedProperties properties = world.configuration().properties();
    String repeats =
        "steps "
            + firstStep
            + " to "
            + (firstStep + steps - 1)
            + " end in the state they began in, so they can repeat for ever";
    if (!timed && properties.judges(Property.TERMINATION)) {
      return new Violation(
          Property.TERMINATION,
          repeats + (world.pendingTimers() > 0 ? " with no time passing" : ""),
          activeNodes());
    }
    Violation found = ofOpinions(properties);
    found = found == null ? unmet : found;
    return found == null
        ? null
        : new Violation(found.property(), found.detail() + "; " + repeats, found.nodes());
  }

  private @Nullable Violation ofOpinions(JudgedProperties properties) {
    Map<Integer, Reaction> counted = new LinkedHashMap<>(changes);
    Quorum quorum = world.configuration().spec().quorum() ? new Quorum(world) : null;
    if (quorum != null) {
      counted.keySet().removeAll(quorum.leftOut());
    }
    Reaction change = counted.isEmpty() ? null : counted.values().iterator().next();
    List<Integer> nodes = change == null ? List.of() : List.of(change.before().node());
    if (quorum != null && world.configuration().spec().hasTerms()) {
      return !properties.judgesTerms() || quorum.isMetWithout(wavering)
          ? null
          : new Violation(
              properties.ofUnsettledTerms(),
              "no majority keeps to one leader: "
                  + (change == null ? quorum.whatIsWrong() : words(change)),
              nodes);
    } else if (change == null) {
      return referee.settled();
    }
    return properties.judges(Property.SETTLING)
        ? new Violation(Property.SETTLING, words(change), nodes)
        : null;
  }

  private String words(Reaction first) {
    return world.configuration().describe(first.before().node())
        + " keeps changing its mind, from "
        + opinion(first.before().state())
        + " to "
        + opinion(first.after().state());
  }

  private static String opinion(NodeState state) {
    String leader =
        state.leader().isPresent() ? "leader " + state.leader().getAsLong() : "no leader";
    return state.candidate() ? "standing with " + leader : leader;
  }

  private List<Integer> activeNodes() {
    List<Integer> nodes = new ArrayList<>();
    for (int node = 0; node < active.length; node++) {
      if (active[node]) {
        nodes.add(node);
      }
    }
    return nodes;
  }
}
