package hustings.verify.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.network.Actor;
import hustings.model.network.Handlers;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Effect.CancelTimer;
import hustings.verify.protocol.Effect.SendMessage;
import hustings.verify.protocol.Effect.SetTimer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The net effect of one input, however it was spelt, so that the reference and an implementation
 * can be compared.
 *
 * @param effects the messages for links that are up, by port and in the order sent within a port;
 *     then the timers that it set; then those that were running and that it stopped
 * @param deferred what a reply to {@code init} does, which takes effect with the first input
 * @param coins how many outcomes each had that it asked for. One with a single outcome is no coin
 * @param hasTerms whether the term is part of the answer
 */
public record Answer(
    List<Effect> effects,
    NodeStatus status,
    List<Effect> deferred,
    List<Integer> coins,
    boolean hasTerms) {
  /** Some languages have only floating point, and write 9 as 9.0. */
  private static final Comparator<JsonNode> BY_VALUE =
      (a, b) ->
          a.equals(b)
                  || (isFinite(a)
                      && isFinite(b)
                      && a.decimalValue().compareTo(b.decimalValue()) == 0)
              ? 0
              : 1;

  /** The answer to {@code init}, of a node with some ports down. */
  public static Answer initial(Collection<Integer> down, Reply reply) {
    return new Answer(
        List.of(),
        NodeStatus.fresh(down).after(reply.with(List.of())),
        reply.effects(),
        List.of(),
        true);
  }

  /** The reference's answer to {@code init}. */
  public static Answer initial(Actor fresh) {
    return initial(Wire.downPorts(fresh.self()), Reply.of(List.of(), fresh.state())).as(fresh);
  }

  /** The reference's answer as a log shows it, with no timers. */
  public static Answer untimed(List<Send> sends, Actor after) {
    Reply reply =
        Reply.of(
            sends.stream().map(send -> new SendMessage(send.port(), send.message())).toList(),
            after.state());
    return new Answer(
            sent(reply, Set.of()),
            NodeStatus.fresh(Set.of()).after(reply),
            List.of(),
            List.of(),
            true)
        .as(after);
  }

  private Answer as(Actor reference) {
    return new Answer(
        effects, status, deferred, coins, reference.self().configuration().spec().hasTerms());
  }

  /**
   * The reference's next answer. A reaction does not say which timers were stopped, nor what its
   * coins were, so it asks again.
   */
  public Answer then(Algorithm<NodeState, Object> reference, Reaction reaction) {
    List<Effect> done = new ArrayList<>();
    Tosses tosses = new Tosses(reaction.choices().coins());
    Node self = reaction.after().self();
    NodeState next =
        Handlers.call(
            reference,
            self,
            reaction.before().state(),
            reaction.input(),
            new EffectOutbox(self, done::add, tosses::toss));
    return then(reaction.input(), Reply.of(done, next)).tossing(tosses.asked());
  }

  /** The next answer, given the reply to an input. */
  public Answer then(Input input, Reply reply) {
    Reply whole = reply.with(Stream.concat(deferred.stream(), reply.effects().stream()).toList());
    NodeStatus before = status.after(input);
    NodeStatus after = before.after(whole);
    List<Effect> net = new ArrayList<>(sent(whole, after.down()));
    for (SetTimer timer : new TreeMap<>(after.timers()).values()) {
      // A periodic timer that has just fired runs for its period, whether or not it is set again.
      if (whole.effects().contains(timer) || input.equals(new Input.Timeout(timer.name()))) {
        net.add(timer);
      }
    }
    before.timers().keySet().stream()
        .filter(name -> !after.timers().containsKey(name))
        .sorted()
        .forEach(name -> net.add(new CancelTimer(name)));
    return new Answer(List.copyOf(net), after, List.of(), List.of(), hasTerms);
  }

  /** The same answer, given after asking for some coins. */
  public Answer tossing(List<Integer> asked) {
    return new Answer(effects, status, deferred, List.copyOf(asked), hasTerms);
  }

  private static List<Effect> sent(Reply reply, Set<Integer> down) {
    return List.copyOf(
        reply.sends().stream()
            .filter(send -> !down.contains(send.port()))
            .sorted(Comparator.comparingInt(SendMessage::port))
            .toList());
  }

  /**
   * Whether an implementation's answer is as good as this one, the reference's. Candidacy matters
   * to the properties only once a node has decided, so only then is it compared.
   */
  public boolean allows(Answer got) {
    return status.leader().equals(got.status.leader())
        && !(status.leader().isPresent() && !status.candidate() && got.status.candidate())
        && (!hasTerms || status.term() == got.status.term())
        && coins.equals(got.coins)
        && effects.size() == got.effects.size()
        && IntStream.range(0, effects.size())
            .allMatch(index -> same(effects.get(index), got.effects.get(index)));
  }

  /** Whether it has an effect, but for how a message is spelt. */
  public boolean has(Effect effect) {
    return effects.stream().anyMatch(own -> same(own, effect));
  }

  private static boolean same(Effect a, Effect b) {
    if (a instanceof SendMessage one && b instanceof SendMessage other) {
      return one.port() == other.port() && sameValue(one.json(), other.json());
    }
    return a.equals(b);
  }

  /** Whether two messages are the same JSON value. */
  public static boolean sameValue(JsonNode a, JsonNode b) {
    return a.equals(BY_VALUE, b);
  }

  private static boolean isFinite(JsonNode value) {
    return value.isNumber() && Double.isFinite(value.doubleValue());
  }

  /**
   * The answer as a reply of the protocol that always states the sends and the leader, with any
   * {@code coins} added.
   */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().set("send", Json.array());
    json.set("leader", Wire.value(status.leader()));
    if (status.candidate()) {
      json.put("candidate", true);
    }
    if (hasTerms && status.term() != 0) {
      json.put("term", status.term());
    }
    effects.forEach(effect -> effect.addTo(json));
    return coins.isEmpty() ? json : json.set("coins", Wire.value(coins));
  }
}
