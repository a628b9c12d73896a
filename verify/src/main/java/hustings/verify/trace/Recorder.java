package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Bound;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.network.Actor;
import hustings.model.network.BoundException;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.Handlers;
import hustings.model.network.Input;
import hustings.model.network.MessageCounter;
import hustings.model.network.NoReply;
import hustings.model.network.PrintedLeaders;
import hustings.model.network.Stored;
import hustings.model.network.Violation;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Effect;
import hustings.verify.protocol.EffectOutbox;
import hustings.verify.protocol.Question;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes down what an algorithm answers while a trace is replayed, for a {@link Recording}. */
final class Recorder implements ExternalAlgorithm<NodeState, Object>, PrintedLeaders {
  /** A second answer to one question is enough to show a handler that is not deterministic. */
  private static final int MOST_ANSWERS = 2;

  private final Algorithm<NodeState, Object> algorithm;
  private final Map<Contents, Integer> numbers = new HashMap<>();
  private final ArrayNode states = Json.array();
  private final Map<JsonNode, Set<JsonNode>> answers = new LinkedHashMap<>();

  private Recorder(Algorithm<NodeState, Object> algorithm) {
    this.algorithm = algorithm;
  }

  /** Adds to a trace's document all that is needed to replay it without its algorithm. */
  static void record(Trace trace, ObjectNode json) {
    Configuration real = trace.configuration();
    Recorder recorder = new Recorder(real.algorithm());
    Trace unused = Replay.run(real.with(recorder), trace.events(), trace.loopStart());
    json.set("spec", SpecJson.write(real.algorithm()));
    if (recorder.leaderPattern() != null) {
      json.put("leaderPattern", recorder.leaderPattern());
    }
    MessageCounter counter = new MessageCounter(real);
    List<Step> steps = Replay.steps(trace);
    steps.forEach(step -> counter.count(step.outcome()));
    real.spec().bound().ifPresent(bound -> record(bound, counter, json));
    for (int node = 0; node < real.nodes() && real.spec().quorum(); node++) {
      if (!real.votes(node)) {
        json.withArrayProperty("neverVote").add(real.id(node));
      }
      if (!real.stands(node)) {
        json.withArrayProperty("neverStand").add(real.id(node));
      }
    }
    if (!(real.algorithm() instanceof ExternalAlgorithm)) {
      steps.stream()
          .map(step -> step.outcome().reaction())
          .filter(Objects::nonNull)
          .forEach(reaction -> recorder.keepDisk(reaction.after()));
    }
    json.set("states", recorder.states);
    recorder.answers.values().forEach(json.putArray("answers")::addAll);
  }

  private static void record(Bound bound, MessageCounter counter, ObjectNode json) {
    long limit = counter.limit();
    if (counter.thrown() != null) {
      json.putObject("bound").put("formula", bound.formula()).put("threw", counter.thrown());
    } else if (limit < Long.MAX_VALUE) {
      json.putObject("bound").put("formula", bound.formula()).put("limit", limit);
    }
  }

  @Override
  public Spec spec() {
    return algorithm.spec();
  }

  @Override
  public List<Requirement<NodeState>> properties() {
    return algorithm.properties().stream()
        .map(own -> new Requirement<NodeState>(own.name(), own.when(), nodes -> holds(own, nodes)))
        .toList();
  }

  @Override
  public @Nullable String leaderPattern() {
    return algorithm instanceof PrintedLeaders printed ? printed.leaderPattern() : null;
  }

  @Override
  public @Nullable Violation ending(List<NodeState> last) {
    ObjectNode answer = Recording.ending(last, this::number);
    Violation wrong = ((PrintedLeaders) algorithm).ending(last);
    if (wrong != null) {
      answer.put("breaks", wrong.property().label()).put("detail", wrong.detail());
      answer.set("nodes", Wire.value(wrong.nodes()));
    }
    keep(answer);
    return wrong;
  }

  private boolean holds(Requirement<NodeState> property, Nodes<NodeState> nodes) {
    ObjectNode answer = Recording.question(property.name(), Situation.of(nodes), this::number);
    try {
      boolean holds = property.test().test(nodes);
      keep(answer.put("holds", holds));
      return holds;
    } catch (Throwable e) {
      keepFailure(answer, e);
      throw e;
    }
  }

  @Override
  public NodeState initial(Node self) {
    return keepState(Recording.question(self), () -> Handlers.callInitial(algorithm, self));
  }

  @Override
  public NodeState restart(Node self, NodeState state) {
    return keepState(Recording.restart(self, number(state)), () -> algorithm.restart(self, state));
  }

  @Override
  public boolean votes(Node self) {
    return algorithm.votes(self);
  }

  @Override
  public boolean stands(Node self) {
    return algorithm.stands(self);
  }

  /** Only restart() knows what an algorithm in Java has on disk, and the viewer shows it. */
  private void keepDisk(Actor actor) {
    Stored disk = actor.disk();
    if (disk != null) {
      ObjectNode answer = Recording.restart(actor.self(), number(actor.state())).without("down");
      keep(answer.put("to", number(disk.state())));
    }
  }

  private NodeState keepState(ObjectNode answer, Supplier<NodeState> call) {
    try {
      NodeState state = call.get();
      keep(answer.put("to", number(state)));
      return state;
    } catch (Throwable e) {
      keepFailure(answer, e);
      throw e;
    }
  }

  @Override
  public NodeState react(Node self, NodeState state, Input input, Outbox<Object> out) {
    ObjectNode answer = Recording.question(self, number(state), input);
    Consumer<Effect> sink =
        effect -> {
          effect.applyTo(out);
          answer.withArrayProperty("effects").add(effect.toJson());
        };
    Question.Answers asked =
        question -> {
          long value = Question.Answers.of(out).to(question);
          answer.withArrayProperty("asked").add(Recording.asked(question, value));
          return value;
        };
    return keepState(
        answer,
        () ->
            Handlers.call(
                algorithm,
                self,
                state,
                input,
                new EffectOutbox(
                    self,
                    sink,
                    outcomes -> (int) asked.to(Question.coin(outcomes)),
                    () -> asked.to(Question.CLOCK))));
  }

  private void keepFailure(ObjectNode answer, Throwable thrown) {
    answer.remove("effects");
    if (thrown instanceof BoundException) {
      keep(answer.put("overrun", thrown.getMessage()));
    } else if (thrown instanceof NoReply) {
      keep(answer.put("noReply", thrown.getMessage()));
    } else {
      keep(answer.put("threw", Handlers.describe(thrown)));
    }
  }

  private void keep(ObjectNode answer) {
    Set<JsonNode> given =
        answers.computeIfAbsent(Recording.questionOf(answer), key -> new LinkedHashSet<>());
    if (given.size() < MOST_ANSWERS) {
      given.add(answer);
    }
  }

  private int number(NodeState state) {
    Integer number = numbers.get(new Contents(state));
    if (number == null) {
      ObjectNode json = Json.object().set("leader", Wire.value(state.leader()));
      states.add(
          json.put("candidate", state.candidate()).<JsonNode>set("state", Wire.value(state)));
      if (state.term() != 0) {
        json.put("term", state.term());
      }
      if (state instanceof ExternalState external && !external.stored().isNull()) {
        json.set("stored", external.stored());
      }
      number = states.size() - 1;
      numbers.put(new Contents(state), number);
    }
    return number;
  }
}
