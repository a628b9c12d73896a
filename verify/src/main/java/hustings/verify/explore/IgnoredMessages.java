package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Delivers a message in the same step in which its receiver comes to ignore it for good, so that no
 * state differs from another only by such messages.
 *
 * <p>A search takes each message that is ignored now to be ignored for good. Its steps are real
 * ones, so a violation is real. Its {@code holds} is good if {@link #findHeeded} then finds that no
 * node went on from such a state to one that would have heeded the message: a later delivery would
 * have changed nothing either, and only held up the messages behind it.
 */
final class IgnoredMessages {
  private final Tables tables;
  private final Tables.Answers answers;

  private final Configuration lenient;

  /** The kinds of message that some node ignores at one time and heeds at a later one. */
  private final Set<Class<?>> heeded = new HashSet<>();

  /** For each node's state, the inputs that it has been seen to ignore. */
  private final Map<ActorCell, BitSet> ignored = new HashMap<>();

  private final Map<ActorCell, ActorCell> calmed = new ConcurrentHashMap<>();
  private boolean any;

  IgnoredMessages(Tables tables, Tables.Answers answers) {
    this.answers = answers;
    this.tables = tables;
    lenient = ExternalAlgorithm.lenientIn(tables.configuration);
  }

  private static boolean hasNoEffect(Reaction reaction) {
    return reaction.sends().isEmpty()
        && reaction.violation() == null
        && !reaction.isRandom()
        && reaction.after().equals(reaction.before());
  }

  private static boolean hasNoEffect(ActorCell cell, HandlerResult answer) {
    return answer.next == cell
        && answer.ends.length == 0
        && answer.violation == null
        && answer.choices.isEmpty();
  }

  /** Whether there were any to deliver, as of the last {@link #findHeeded}. */
  boolean any() {
    return any;
  }

  /** Takes note of what the calm makes of a node, which no table holds. */
  void calmed(ActorCell before, ActorCell after) {
    calmed.put(before, after);
  }

  /** A channel once all that can arrive and be ignored has arrived. */
  ChannelCell rest(int end, ChannelCell channel, ActorCell receiver) {
    ChannelCell rest = channel;
    for (ChannelCell.Delivery next; (next = next(end, rest, receiver)) != null; ) {
      rest = next.rest();
    }
    return rest;
  }

  /** The same, as events. */
  List<Event> deliveries(int end, ChannelCell channel, ActorCell receiver) {
    List<Event> events = new ArrayList<>();
    for (ChannelCell.Delivery next = next(end, channel, receiver);
        next != null;
        next = next(end, next.rest(), receiver)) {
      events.add(new Event.Deliver(tables.nodeAtEnd[end], tables.port(end), next.position()));
    }
    return events;
  }

  private ChannelCell.@Nullable Delivery next(int end, ChannelCell channel, ActorCell receiver) {
    ChannelCell.Delivery delivery =
        channel.size == 0 || channel.stale > 0 ? null : tables.deliveries(end, channel);
    while (delivery != null
        && !(hasNoEffect(receiver, answers.answer(receiver, delivery.input()))
            && mayIgnore(channel.value.items().get(delivery.position())))) {
      delivery = delivery.other();
    }
    return delivery;
  }

  private boolean mayIgnore(Input input) {
    return input instanceof Input.Receive receive && !heeded.contains(receive.message().getClass());
  }

  /**
   * Offers each ignored message to every state that its receiver has gone on to, and says whether
   * some kind is heeded that was not before. No thread may be expanding states.
   */
  boolean findHeeded() {
    int before = heeded.size();
    Set<Class<?>> kinds = new HashSet<>();
    for (Slot<Actor, ActorCell> slot : tables.actors) {
      Deque<ActorCell> changed = new ArrayDeque<>();
      for (ActorCell cell : Arrays.copyOf(slot.cells(), slot.size())) {
        for (int input = 0; input < cell.answers.length; input++) {
          HandlerResult answer = cell.answers[input];
          if (answer != null
              && hasNoEffect(cell, answer)
              && tables.input(cell.value.node(), input) instanceof Input.Receive receive) {
            kinds.add(receive.message().getClass());
            ignoredBy(cell).set(input);
          }
        }
        if (ignored.containsKey(cell)) {
          changed.add(cell);
        }
      }
      while (!changed.isEmpty()) {
        ActorCell cell = changed.remove();
        for (ActorCell later : successors(cell)) {
          if (offer(ignoredBy(cell), later)) {
            changed.add(later);
          }
        }
      }
    }
    any = !heeded.containsAll(kinds);
    return heeded.size() > before;
  }

  private BitSet ignoredBy(ActorCell cell) {
    return ignored.computeIfAbsent(cell, unused -> new BitSet());
  }

  /**
   * Says whether the state ignores more than was known. No execution need have these calls, so the
   * tables do not hear of them.
   */
  private boolean offer(BitSet inputs, ActorCell cell) {
    BitSet known = ignoredBy(cell);
    BitSet fresh = (BitSet) inputs.clone();
    fresh.andNot(known);
    Actor actor = cell.value.with(lenient.view(cell.value.node(), cell.value.self().downPorts()));
    for (int input = fresh.nextSetBit(0); input >= 0; input = fresh.nextSetBit(input + 1)) {
      Input.Receive receive = (Input.Receive) tables.input(cell.value.node(), input);
      Class<?> kind = receive.message().getClass();
      if (heeded.contains(kind) || !hasNoEffect(actor.react(receive, Tables.CALLS))) {
        heeded.add(kind);
        fresh.clear(input);
      }
    }
    known.or(fresh);
    return !fresh.isEmpty();
  }

  /** What a node has become while a message could still be waiting. A crash empties its inbox. */
  private Set<ActorCell> successors(ActorCell cell) {
    Set<ActorCell> next = new HashSet<>();
    for (HandlerResult first : cell.answers) {
      for (HandlerResult answer = first; answer != null; answer = answer.other) {
        next.add(answer.next);
      }
    }
    if (tables.configuration.conditions().timing().delay() > 0) {
      for (ActorCell.Later later = cell.later; later != null; later = later.other()) {
        next.add(later.cell());
      }
    }
    next.add(calmed.getOrDefault(cell, cell));
    next.remove(cell);
    return next;
  }
}
