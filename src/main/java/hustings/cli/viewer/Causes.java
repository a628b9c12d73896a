package hustings.cli.viewer;

import hustings.model.network.Contents;
import hustings.model.network.Cut;
import hustings.model.network.Damage;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Heal;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.TimerSetting;
import hustings.model.network.Violation;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The steps that explain a violation: the key steps at which it arises, and the chain of messages
 * that led to each. All that merely happened before would be most of the trace.
 */
final class Causes {
  final BitSet key = new BitSet();
  final BitSet chain = new BitSet();

  /** For a key step that ignores a message, the step that last changed the node, or -1. */
  final Map<Integer, Integer> ignoredSince = new HashMap<>();

  /** For each step, the one that sent its message, set its timer or made what it undoes; or -1. */
  final int[] parent;

  private final Playback playback;
  private final List<Step> steps;

  Causes(Playback playback) {
    this.playback = playback;
    steps = playback.steps();
    parent = parents();
    Violation violation = playback.trace().violation();
    if (violation != null && !steps.isEmpty()) {
      markKeySteps(playback.trace(), violation);
      key.stream().forEach(this::followBack);
    }
  }

  private int[] parents() {
    int[] parents = new int[steps.size()];
    Map<List<Object>, Integer> latest = new HashMap<>();
    for (int index = 0; index < steps.size(); index++) {
      MessagePaths.Flight flight = playback.flights().subject(index);
      Event event = steps.get(index).event();
      parents[index] = flight != null ? flight.sent : latest.getOrDefault(origin(event), -1);
      Reaction reaction = steps.get(index).outcome().reaction();
      if (reaction != null) {
        int node = reaction.after().node();
        for (TimerSetting setting : reaction.settings()) {
          latest.put(List.of(node, setting.name()), index);
        }
        if (reaction.changesState()) {
          latest.put(List.of(node), index);
        }
      } else if (event.victim() >= 0) {
        latest.put(List.of(event.victim()), index);
      } else if (event instanceof Cut cut) {
        latest.put(List.of(cut), index);
      } else if (event.newcomer() >= 0) {
        latest.put(List.of("arrival", event.newcomer()), index);
      }
    }
    return parents;
  }

  /** What an event follows from, as a key to the latest step that touched it. */
  private static List<Object> origin(Event event) {
    if (event instanceof Event.Timeout timeout) {
      return List.of(timeout.node(), timeout.name());
    } else if (event instanceof Event.Round round) {
      return List.of(round.node());
    } else if (event instanceof Event.Start start) {
      return List.of("arrival", start.node());
    } else if (event instanceof Heal heal) {
      return List.of(new Cut(heal.from(), heal.to(), heal.bothWays()));
    }
    return List.of(event.newcomer());
  }

  /** The steps that could have affected a key step: those before it at its node, and so on back. */
  BitSet past() {
    BitSet past = (BitSet) key.clone();
    BitSet nodes = new BitSet();
    for (int index = steps.size() - 1; index >= 0; index--) {
      if (steps.get(index).event() instanceof Event.Local local) {
        past.set(index, past.get(index) || nodes.get(local.node()));
        nodes.set(local.node(), past.get(index));
      }
      if (past.get(index)) {
        mark(past, parent[index]);
      }
    }
    return past;
  }

  private void markKeySteps(Trace trace, Violation violation) {
    Damage damage = trace.configuration().conditions().damage();
    boolean stalledByDamage =
        violation.property() == Property.COMPLETION
            && !(damage.crashed().isEmpty()
                && damage.absent().isEmpty()
                && damage.downLinks().isEmpty());
    for (int index = 0; index < steps.size(); index++) {
      Event event = steps.get(index).event();
      key.set(index, event instanceof FaultEvent);
    }
    if (trace.loops() && violation.property() == Property.SETTLING) {
      for (int index = trace.loopStart(); index < steps.size(); index++) {
        Reaction reaction = steps.get(index).outcome().reaction();
        key.set(index, reaction != null && reaction.changesOpinion());
      }
    } else if (trace.loops()) {
      key.set(trace.loopStart(), steps.size());
    } else if (steps.get(steps.size() - 1).event() instanceof Event.PassBound) {
      markNewTerms();
    } else if (Set.of(Property.ONE_PER_TERM, Property.EXCLUSIVE).contains(violation.property())) {
      for (int node : violation.nodes()) {
        mark(
            key,
            last(
                node,
                steps.size(),
                reaction ->
                    reaction.after().leads()
                        && (!reaction.before().leads()
                            || reaction.before().state().term()
                                != reaction.after().state().term())));
      }
    } else if (Set.of(Property.AGREEMENT, Property.VALIDITY, Property.COMPLETION)
        .contains(violation.property())) {
      for (int node : violation.nodes()) {
        mark(key, last(node, steps.size(), Reaction::changesOpinion));
      }
      if (key.isEmpty() && violation.property() == Property.COMPLETION && !stalledByDamage) {
        markIgnoredNews();
      }
    }
    if (key.isEmpty() && !stalledByDamage) {
      key.set(steps.size() - 1);
    }
  }

  /** The steps at which the calm comes to each further term. */
  private void markNewTerms() {
    long highest = 0;
    boolean calm = false;
    for (int index = 0; index < steps.size(); index++) {
      calm |= steps.get(index).event() instanceof Event.Calm;
      Reaction reaction = steps.get(index).outcome().reaction();
      if (reaction != null && reaction.after().state().term() > highest) {
        highest = reaction.after().state().term();
        key.set(index, calm);
      }
    }
  }

  /**
   * An election that stalls with no fault usually dropped a message that told a node something new.
   */
  private void markIgnoredNews() {
    Set<List<Object>> known = new HashSet<>();
    for (int index = 0; index < steps.size(); index++) {
      Reaction reaction = steps.get(index).outcome().reaction();
      if (reaction == null) {
        continue;
      }
      int node = reaction.after().node();
      boolean news =
          reaction.input() instanceof Input.Receive receive
              && known.add(List.of(node, new Contents(receive.message())));
      if (news && ignores(reaction)) {
        int changed = last(node, index, Reaction::changesState);
        key.set(index);
        ignoredSince.put(index, changed);
        followBack(changed);
      }
      reaction.sends().forEach(send -> known.add(List.of(node, new Contents(send.message()))));
    }
  }

  private void followBack(int from) {
    for (int index = from; index >= 0 && !chain.get(index); index = parent[index]) {
      chain.set(index);
    }
  }

  /** A node's last step of some kind before a given one, or -1. */
  private int last(int node, int before, Predicate<Reaction> kind) {
    for (int index = before - 1; index >= 0; index--) {
      Reaction reaction = steps.get(index).outcome().reaction();
      if (reaction != null && reaction.after().node() == node && kind.test(reaction)) {
        return index;
      }
    }
    return -1;
  }

  private static void mark(BitSet marks, int index) {
    if (index >= 0) {
      marks.set(index);
    }
  }

  static boolean ignores(Reaction reaction) {
    return reaction.sends().isEmpty()
        && !reaction.changesState()
        && reaction.before().timers().equals(reaction.after().timers())
        && reaction.violation() == null;
  }
}
