package hustings.verify.vectors;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.network.Chance;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.Reaction;
import hustings.model.network.Selection;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Scopes;
import hustings.verify.conformance.ConformanceScope;
import hustings.verify.conformance.Cue;
import hustings.verify.conformance.Executions;
import hustings.verify.conformance.NodeHistory;
import hustings.verify.conformance.ReferenceGraph;
import hustings.verify.conformance.RepeatedDelivery;
import hustings.verify.json.Json;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import hustings.verify.scope.Plan;
import hustings.verify.scope.ScopeOptions;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses, from real executions of the reference, one shortest history for each path through a
 * handler. On networks of one or two nodes it keeps every reaction, for their awkward ids.
 */
public final class Vectors {
  public static final int VERSION = 1;

  private static final int MOST_NODES_KEPT_WHOLE = 2;
  private static final int MOST_NODES_LISTED = 4;
  private static final long MOST_STATES = 4_000;
  private static final int MOST_SAMPLES = 24;
  private static final long MOST_SAMPLED_EVENTS = 20_000;

  /**
   * What makes an input worth a case of its own. Common mistakes lie in inputs that come late or
   * twice, which the reference may well treat like any other.
   */
  private record Novelty(
      BitSet outcomes,
      Class<?> input,
      boolean knewLeader,
      boolean repeated,
      boolean justRestarted) {}

  private record CaseInputs(@Nullable CaseInputs earlier, Init init, List<Cue> inputs) {}

  private final Instrumented instrumented;
  private final Map<Object, NodeHistory> chosen = new LinkedHashMap<>();
  private final BitSet covered = new BitSet();

  private Vectors(Algorithm<?, ?> reference) {
    instrumented = new Instrumented(reference);
  }

  /** The document, which is the same every time. */
  public static ObjectNode of(Algorithm<?, ?> reference, Progress progress) {
    return of(reference, Selection.USUAL, progress);
  }

  /** The same, with some of the reference's parameters set. */
  public static ObjectNode of(Algorithm<?, ?> reference, Selection selection, Progress progress) {
    ScopeOptions options =
        new ScopeOptions(null, null, Conditions.DEFAULT.with(selection), Set.of(), false);
    Vectors vectors = new Vectors(reference);
    Plan plan = ConformanceScope.plan(vectors.instrumented.algorithm(), options);
    long done = 0;
    for (var sweeps : List.of(plan.sweeps(), plan.samples())) {
      for (Configuration configuration : Plan.configurations(sweeps)) {
        vectors.drawFrom(configuration);
        progress.report("configurations", ++done, Progress.UNKNOWN);
      }
    }
    ObjectNode json = Json.document("vectors", VERSION).put("algorithm", reference.spec().name());
    json.put("protocol", Init.PROTOCOL);
    ArrayNode cases = Json.array();
    vectors.cases().forEach(history -> cases.add(vectors.write(history)));
    json.set("coverage", vectors.coverage());
    return json.set("cases", cases);
  }

  private void drawFrom(Configuration configuration) {
    Optional<ReferenceGraph> graph =
        configuration.nodes() <= MOST_NODES_LISTED
            ? ReferenceGraph.of(configuration, Limits.none().withMaxStates(MOST_STATES))
            : Optional.empty();
    if (graph.isPresent()) {
      graph.get().histories().forEach(history -> consider(history, history.reactions().size()));
      return;
    }
    RepeatedDelivery.in(configuration)
        .forEach(one -> consider(one.history(), one.history().reactions().size()));
    long events = 0;
    for (int seed = 0; seed < MOST_SAMPLES && events < MOST_SAMPLED_EVENTS; seed++) {
      for (NodeHistory history :
          NodeHistory.in(configuration, Executions.sample(configuration, seed, Limits.none()))) {
        events += history.reactions().size();
        for (int length = 1; length <= history.reactions().size(); length++) {
          consider(history, length);
        }
      }
    }
  }

  private void consider(NodeHistory history, int length) {
    Reaction last = history.reactions().get(length - 1);
    boolean repeated =
        history.reactions().subList(0, length - 1).stream()
            .anyMatch(earlier -> earlier.input().equals(last.input()));
    offer(
        new Novelty(
            outcomes(last),
            last.input().getClass(),
            last.before().state().leader().isPresent(),
            repeated,
            // The start and the input after it show what the disk kept.
            history.earlier() != null && length <= 2),
        history,
        length);
    if (history.configuration().nodes() <= MOST_NODES_KEPT_WHOLE
        && history.configuration().conditions().budget().isSpent()) {
      offer(
          List.of(history.init().id(), new Contents(last.before().state()), Cue.of(last)),
          history,
          length);
    }
  }

  private void offer(Object novelty, NodeHistory history, int length) {
    NodeHistory best = chosen.get(novelty);
    if (best == null || history.length() - history.reactions().size() + length < best.length()) {
      chosen.put(novelty, history.upTo(length));
    }
  }

  private static BitSet outcomes(Reaction reaction) {
    return Probes.during(
        () ->
            reaction
                .before()
                .react(reaction.input(), 1, reaction.choices().values(), Chance.LOWEST));
  }

  /** The chosen histories, less those with which another begins. */
  private List<NodeHistory> cases() {
    Map<CaseInputs, NodeHistory> cases = new LinkedHashMap<>();
    chosen.values().forEach(history -> cases.putIfAbsent(inputs(history), history));
    for (CaseInputs inputs : List.copyOf(cases.keySet())) {
      for (int length = 1; length < inputs.inputs().size(); length++) {
        cases.remove(
            new CaseInputs(inputs.earlier(), inputs.init(), inputs.inputs().subList(0, length)));
      }
    }
    return List.copyOf(cases.values());
  }

  private static CaseInputs inputs(NodeHistory history) {
    NodeHistory earlier = history.earlier();
    return new CaseInputs(
        earlier == null ? null : inputs(earlier),
        history.init(),
        history.reactions().stream().map(Cue::of).toList());
  }

  /** Writes a case, and measures what it covers. */
  private ObjectNode write(NodeHistory history) {
    ObjectNode json = Json.object().put("scope", Scopes.describe(history.configuration()));
    ArrayNode steps = json.putArray("steps");
    history.lives().forEach(life -> write(life, steps));
    return json;
  }

  private void write(NodeHistory history, ArrayNode steps) {
    Algorithm<NodeState, Object> reference = history.configuration().algorithm();
    Node self = history.fresh().self();
    NodeHistory earlier = history.earlier();
    covered.or(
        Probes.during(
            () -> {
              NodeState state =
                  earlier == null
                      ? reference.initial(self)
                      : reference.restart(
                          self,
                          earlier.reactions().get(earlier.reactions().size() - 1).after().state());
              List<Object> unused =
                  List.of(
                      Reply.of(List.of(), state), reference.votes(self), reference.stands(self));
            }));
    history.reactions().forEach(reaction -> covered.or(outcomes(reaction)));
    Init init = history.init();
    List<Answer> answers = history.answers();

    for (int step = 0; step < answers.size(); step++) {
      Reaction reaction = step == 0 ? null : history.reactions().get(step - 1);
      ObjectNode input = reaction == null ? init.toJson() : init.toJson(reaction.input());
      Answer answer = answers.get(step);
      for (int coin = 0; reaction != null && coin < answer.coins().size(); coin++) {
        steps
            .addObject()
            .<ObjectNode>set("input", input)
            .set("expected", Question.coin(answer.coins().get(coin)).toJson());
        input = Question.chosen(reaction.choices().coins().get(coin));
      }
      steps
          .addObject()
          .<ObjectNode>set("input", input)
          .set("expected", answer.tossing(List.of()).toJson());
    }
  }

  private ObjectNode coverage() {
    List<String> outcomes = instrumented.outcomes();
    ObjectNode json =
        Json.object().put("branches", outcomes.size()).put("covered", covered.cardinality());
    ArrayNode missed = json.putArray("missed");
    for (int outcome = covered.nextClearBit(0);
        outcome < outcomes.size();
        outcome = covered.nextClearBit(outcome + 1)) {
      missed.add(outcomes.get(outcome));
    }
    return json;
  }
}
