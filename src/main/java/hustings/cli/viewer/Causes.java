package hustings.cli.viewer;

import hustings.model.network.Contents;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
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

  private final Playback playback;
  private final List<Step> steps;

  Causes(Playback playback) {
    this.playback = playback;
    steps = playback.steps();
    Violation violation = playback.trace().violation();
    if (violation != null && !steps.isEmpty()) {
      markKeySteps(playback.trace(), violation);
      key.stream().forEach(this::followBack);
    }
  }

  private void markKeySteps(Trace trace, Violation violation) {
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
      if (key.isEmpty() && violation.property() == Property.COMPLETION) {
        markIgnoredNews();
      }
    }
    if (key.isEmpty()) {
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
    int index = from;
    while (index >= 0 && !chain.get(index)) {
      chain.set(index);
      MessagePaths.Flight flight = playback.flights().subject(index);
      Event event = steps.get(index).event();
      if (flight != null) {
        index = flight.sent;
      } else if (event instanceof Event.Timeout timeout) {
        index =
            last(
                timeout.node(),
                index,
                reaction ->
                    reaction.settings().stream()
                        .anyMatch(set -> set.name().equals(timeout.name())));
      } else {
        index =
            event instanceof Event.Round round
                ? last(round.node(), index, Reaction::changesState)
                : -1;
      }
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
