package hustings.verify.oracle;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.NodeState;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.program.Reply;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeSet;

/**
 * All that can be seen of a node's reaction to one input, in a form in which the reference and an
 * implementation can be compared.
 *
 * @param sends with JSON messages; by port, and in the order sent within a port
 * @param set the timers that this input set
 * @param cancelled the timers that were running and that this input stopped
 * @param running the timers that run afterwards
 */
public record Answer(
    List<Send> sends,
    OptionalLong leader,
    boolean candidate,
    Map<String, Setting> set,
    Set<String> cancelled,
    Map<String, Setting> running) {

  /** How a timer was set. */
  public record Setting(long delay, boolean periodic) {}

  /** Some languages have only floating point, and write 9 as 9.0. */
  private static final Comparator<JsonNode> BY_VALUE =
      (a, b) ->
          a.equals(b)
                  || (isFinite(a)
                      && isFinite(b)
                      && a.decimalValue().compareTo(b.decimalValue()) == 0)
              ? 0
              : 1;

  /** A node that has had no input. */
  public static Answer initial(OptionalLong leader, boolean candidate) {
    return untimed(List.of(), leader, candidate);
  }

  /** An answer whose timers are not of interest. Its messages may be JSON or the reference's. */
  public static Answer untimed(List<Send> sends, OptionalLong leader, boolean candidate) {
    return new Answer(onTheWire(sends), leader, candidate, Map.of(), Set.of(), Map.of());
  }

  static List<Send> onTheWire(List<Send> sends) {
    List<Send> written = new ArrayList<>(sends.size());
    sends.forEach(send -> written.add(new Send(send.port(), Wire.message(send.message()))));
    written.sort(Comparator.comparingInt(Send::port));
    return List.copyOf(written);
  }

  public static Answer initial(NodeState state) {
    return initial(state.leader(), state.candidate());
  }

  /**
   * The reference's next answer. A reaction does not say which timers were set, so it asks again.
   */
  public Answer then(Algorithm<NodeState, Object> reference, Reaction reaction) {
    NetEffects out = new NetEffects(reaction.after().self(), running, reaction.input());
    NodeState next = out.call(reference, reaction.before().state());
    return out.answer(next.leader(), next.candidate());
  }

  /** An implementation's next answer, made of its replies to the input that the reference had. */
  public Answer then(Reaction reaction, List<Reply> replies) {
    NetEffects out = new NetEffects(reaction.after().self(), running, reaction.input());
    replies.forEach(reply -> reply.applyTo(out));
    Reply last = replies.get(replies.size() - 1);
    return out.answer(last.leaderAfter(leader), last.candidateAfter(candidate));
  }

  /**
   * Whether an implementation's answer is as good as this one, the reference's. Candidacy matters
   * to the properties only once a node has decided, so only then is it compared.
   */
  public boolean allows(Answer got) {
    if (sends.size() != got.sends.size()
        || !set.equals(got.set)
        || !cancelled.equals(got.cancelled)
        || !leader.equals(got.leader)
        || (leader.isPresent() && !candidate && got.candidate)) {
      return false;
    }
    for (int index = 0; index < sends.size(); index++) {
      Send mine = sends.get(index);
      Send theirs = got.sends.get(index);
      if (mine.port() != theirs.port()
          || !sameValue((JsonNode) mine.message(), (JsonNode) theirs.message())) {
        return false;
      }
    }
    return true;
  }

  /** Whether two messages are the same JSON value. */
  public static boolean sameValue(JsonNode a, JsonNode b) {
    return a.equals(BY_VALUE, b);
  }

  private static boolean isFinite(JsonNode value) {
    return value.isNumber() && Double.isFinite(value.doubleValue());
  }

  /** The answer as a reply of the protocol that always states the leader. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object();
    ArrayNode list = json.putArray("send");
    for (Send send : sends) {
      list.addObject().put("port", send.port()).set("message", (JsonNode) send.message());
    }
    json.set("leader", Wire.value(leader));
    if (candidate) {
      json.put("candidate", true);
    }
    set.forEach(
        (name, timer) ->
            json.withObjectProperty(timer.periodic() ? "periodic" : "set")
                .set(name, Wire.value(timer.delay())));
    if (!cancelled.isEmpty()) {
      json.set("cancel", Wire.value(new TreeSet<>(cancelled)));
    }
    return json;
  }
}
