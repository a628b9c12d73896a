package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Bound;
import hustings.model.InvalidInputException;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.network.BoundException;
import hustings.model.network.Input;
import hustings.model.network.NoReply;
import hustings.model.network.Opaque;
import hustings.model.network.PrintedLeaders;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Effect;
import hustings.verify.protocol.InputJson;
import hustings.verify.protocol.Question;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.function.ToIntFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The answers stored in a trace, standing in for the program or algorithm that gave them. */
public final class Recording implements ExternalAlgorithm<Recording.State, Object>, PrintedLeaders {
  /** A recorded state. Two with one number were equal in the original. */
  public record State(
      int number,
      OptionalLong leader,
      boolean candidate,
      long term,
      JsonNode stored,
      JsonNode toJson)
      implements ExternalState, Wire.Custom, Opaque {
    @Override
    public String toString() {
      return toJson.toString();
    }
  }

  /** Prints as the original did. */
  private static final class Thrown extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Thrown(String text) {
      super(text);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
      return String.valueOf(getMessage());
    }
  }

  private final Spec spec;
  private final @Nullable String leaderPattern;
  private final long[] neverVote;
  private final long[] neverStand;
  private final List<State> states = new ArrayList<>();
  private final Map<JsonNode, Queue<JsonNode>> answers = new HashMap<>();

  private final List<Requirement<State>> properties = new ArrayList<>();

  /** What is asked next, by a question with the coins and times so far. */
  private final Map<JsonNode, Question> asks = new HashMap<>();

  Recording(JsonNode json) {
    Spec.Builder stored = SpecJson.read(Fields.text(json, "algorithm"), json.path("spec"));
    if (json.has("bound")) {
      stored.bound(Fields.text(json.get("bound"), "formula"), limit(json.get("bound")));
    }
    spec = stored.build();
    leaderPattern = json.path("leaderPattern").textValue();
    neverVote = json.has("neverVote") ? Fields.longs(json, "neverVote") : new long[0];
    neverStand = json.has("neverStand") ? Fields.longs(json, "neverStand") : new long[0];
    SpecJson.properties(json.path("spec"))
        .forEach(
            (name, when) ->
                properties.add(
                    new Requirement<>(
                        name,
                        when,
                        nodes ->
                            answer(question(name, Situation.of(nodes), State::number))
                                .path("holds")
                                .booleanValue())));
    for (JsonNode state : Fields.array(json, "states")) {
      states.add(
          new State(
              states.size(),
              state.hasNonNull("leader")
                  ? OptionalLong.of(Fields.whole(state, "leader"))
                  : OptionalLong.empty(),
              state.path("candidate").booleanValue(),
              state.has("term") ? Fields.whole(state, "term") : 0,
              Wire.value(state.get("stored")),
              Wire.value(state.get("state"))));
    }
    for (JsonNode answer : Fields.array(json, "answers")) {
      if (!(answer instanceof ObjectNode object)) {
        throw new InvalidInputException("\"answers\" must be a list of objects");
      }
      answers.computeIfAbsent(questionOf(object), key -> new ArrayDeque<>(1)).add(answer);
      ObjectNode begun = questionOf(object).without("asked");
      for (JsonNode asked : answer.path("asked")) {
        asks.put(
            begun.deepCopy(),
            asked.has("clock") ? Question.CLOCK : Question.coin(Fields.integer(asked, "choose")));
        begun.withArrayProperty("asked").add(asked);
      }
    }
    // A crash asks for a node's first state with no link down, which older traces may not hold.
    for (JsonNode answer : json.get("answers")) {
      if (answer.has("down") && !answer.has("input")) {
        answers.putIfAbsent(
            questionOf((ObjectNode) answer).without("down"), new ArrayDeque<>(List.of(answer)));
      }
    }
  }

  private static Bound.Limit limit(JsonNode bound) {
    if (bound.has("threw")) {
      String thrown = Fields.text(bound, "threw");
      return (network, starts, faults) -> {
        throw new Thrown(thrown);
      };
    }
    long limit = Fields.whole(bound, "limit");
    return (network, starts, faults) -> limit;
  }

  @Override
  public Spec spec() {
    return spec;
  }

  @Override
  public List<Requirement<State>> properties() {
    return List.copyOf(properties);
  }

  @Override
  public @Nullable String leaderPattern() {
    return leaderPattern;
  }

  @Override
  public @Nullable Violation ending(List<NodeState> last) {
    JsonNode answer = answer(ending(last, state -> ((State) state).number()));
    return answer.has("breaks")
        ? new Violation(
            Property.named(Fields.text(answer, "breaks")),
            Fields.text(answer, "detail"),
            Fields.array(answer, "nodes").valueStream().map(JsonNode::asInt).toList())
        : null;
  }

  @Override
  public State initial(Node self) {
    return next(answer(question(self)));
  }

  /** Where no restart is recorded, nothing survives. */
  @Override
  public State restart(Node self, State state) {
    ObjectNode question = restart(self, state.number());
    return answers.containsKey(question) ? next(answer(question)) : initial(self);
  }

  @Override
  public boolean votes(Node self) {
    return LongStream.of(neverVote).noneMatch(id -> id == self.id());
  }

  @Override
  public boolean stands(Node self) {
    return LongStream.of(neverStand).noneMatch(id -> id == self.id());
  }

  @Override
  public State react(Node self, State state, Input input, Outbox<Object> out) {
    ObjectNode question = question(self, state.number(), input);
    for (Question next = asks.get(question); next != null; next = asks.get(question)) {
      question.withArrayProperty("asked").add(asked(next, Question.Answers.of(out).to(next)));
    }
    JsonNode answer = answer(question);
    answer.path("effects").forEach(effect -> Effect.read(effect).applyTo(out));
    return next(answer);
  }

  /** Where the original gave two answers to one question, they take turns. */
  private synchronized JsonNode answer(JsonNode question) {
    Queue<JsonNode> given = answers.get(question);
    if (given == null) {
      throw new InvalidInputException("the trace has no recorded answer to " + question);
    }
    JsonNode answer = given.remove();
    given.add(answer);
    if (answer.has("threw")) {
      throw new Thrown(Fields.text(answer, "threw"));
    } else if (answer.has("overrun")) {
      throw new BoundException(Fields.text(answer, "overrun"));
    } else if (answer.has("noReply")) {
      throw new NoReply(Fields.text(answer, "noReply"));
    }
    return answer;
  }

  private State next(JsonNode answer) {
    int number = Fields.integer(answer, "to");
    if (number < 0 || number >= states.size()) {
      throw new InvalidInputException("the trace has no recorded state " + number);
    }
    return states.get(number);
  }

  /** All that a fresh node's state depends on, as the key of its answer. */
  static ObjectNode question(Node self) {
    ObjectNode json = Json.object().set("id", Wire.value(self.id()));
    List<Integer> down = Wire.downPorts(self);
    return down.isEmpty() ? json : json.set("down", Wire.value(down));
  }

  /** All that a handler's answer depends on, in the state of some number. */
  static ObjectNode question(Node self, int state, Input input) {
    return question(self).put("from", state).set("input", InputJson.write(input, null));
  }

  /** All that a restart depends on, after a crash in the state of some number. */
  static ObjectNode restart(Node self, int state) {
    return question(self).put("from", state).set("input", Json.object().put("type", "restart"));
  }

  /** All that a property's answer depends on, given the numbers of states. */
  static <S extends NodeState> ObjectNode question(
      String property, Situation<S> seen, ToIntFunction<S> number) {
    ObjectNode json = Json.object().put("property", property);
    for (int node = 0; node < seen.ids().size(); node++) {
      json.withArrayProperty("from")
          .add(seen.states().get(node).map(number::applyAsInt).orElse(null));
      json.withArrayProperty("reaches").add(Wire.value(seen.reachedBy(node)));
    }
    return json;
  }

  /** All that the judging of printed leaders depends on, given the numbers of states. */
  static ObjectNode ending(List<NodeState> last, ToIntFunction<NodeState> number) {
    ObjectNode json = Json.object().put("input", "ending");
    return json.set("from", Wire.value(last.stream().map(number::applyAsInt).toList()));
  }

  /** A coin or the time, as an item of an answer's {@code asked}. */
  static JsonNode asked(Question question, long value) {
    return question.toJson().set("value", Wire.value(value));
  }

  static ObjectNode questionOf(ObjectNode answer) {
    return Json.object()
        .<ObjectNode>setAll(answer)
        .retain("id", "down", "from", "input", "asked", "property", "reaches");
  }
}
