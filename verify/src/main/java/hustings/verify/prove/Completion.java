package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.verify.Progress;
import hustings.verify.prove.Crossings.Detail;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;

/**
 * Steps 5 and 6: once a component in which some node started is quiet, all of it has decided. Each
 * case is tried with facts that have no direction, and then, if it must be, with those that have.
 */
final class Completion {
  private final LocalGraphs graphs;
  private final Configuration configuration;
  private final List<List<Integer>> components;
  private final ProofWorkers workers;
  private final ProofLimits proofLimits;
  private final Progress progress;
  private final UndecidedPart undecided;
  private final Map<Detail, Inference> inferences = new ConcurrentHashMap<>();

  Completion(
      LocalGraphs graphs,
      List<List<Integer>> components,
      ProofWorkers workers,
      ProofLimits proofLimits,
      Progress progress) {
    this.graphs = graphs;
    this.components = components;
    this.workers = workers;
    this.proofLimits = proofLimits;
    this.progress = progress;
    configuration = graphs.configuration();
    for (int node = 0; node < configuration.nodes(); node++) {
      if (graphs.of(node).isDecided(LocalGraph.INITIAL)) {
        throw Step.SOMEONE.fails(configuration.describe(node) + " has decided before any input");
      }
    }
    undecided = new UndecidedPart(graphs, workers, proofLimits);
  }

  /** Step 5. Returns the number of nodes whose start may be their component's first event. */
  int requireSomeoneDecides() {
    List<Integer> cases = new ArrayList<>();
    int covered = 0;
    for (List<Integer> component : components) {
      List<Integer> starters =
          component.stream().filter(node -> graphs.of(node).canStart()).toList();
      // Starts that are owed all come before any delivery, so which is first makes no difference.
      List<Integer> owed = starters.stream().filter(node -> graphs.of(node).owesStart()).toList();
      cases.addAll(owed.isEmpty() ? starters : owed.subList(0, 1));
      covered += starters.size();
    }
    if (cases.isEmpty()) {
      throw new UnclosedProofException("no node can start, so there is no election to check");
    }
    forEach("first starters", cases, this::requireDecisionAfterStart);
    return covered;
  }

  /** Step 6. Returns the number of nodes that may be the first of their component to decide. */
  int requireEveryoneDecides(Set<Long> leaders) {
    IntPredicate mustKnow =
        node -> configuration.spec().announces() || leaders.contains(configuration.id(node));
    List<Integer> cases =
        components.stream().flatMap(List::stream).filter(undecided::mayDecideFirst).toList();
    forEach("first deciders", cases, decider -> requireNoStraggler(decider, mustKnow));
    return cases.size();
  }

  private void requireDecisionAfterStart(int starter) {
    if (!inference(Detail.EITHER_WAY).forcesDecision(starter)
        && !inference(Detail.EACH_WAY).forcesDecision(starter)) {
      throw Step.SOMEONE.fails(
          "if "
              + configuration.describe(starter)
              + " starts first, the messages that must follow force nobody to decide");
    }
  }

  private void requireNoStraggler(int decider, IntPredicate mustKnow) {
    Inference.Straggler straggler =
        inference(Detail.EITHER_WAY)
            .straggler(decider, mustKnow)
            .flatMap(unused -> inference(Detail.EACH_WAY).straggler(decider, mustKnow))
            .orElse(null);
    if (straggler != null) {
      Actor end = graphs.of(straggler.node()).states().get(straggler.state());
      throw Step.EVERYONE.fails(
          "if "
              + configuration.describe(decider)
              + " decides first, "
              + configuration.describe(straggler.node())
              + " may be left undecided, in state "
              + ProofWords.value(end.state()));
    }
  }

  private Inference inference(Detail detail) {
    return inferences.computeIfAbsent(
        detail,
        unused ->
            new Inference(
                graphs, components, undecided, new Crossings(graphs, detail), proofLimits));
  }

  private void forEach(String unit, List<Integer> cases, IntConsumer check) {
    AtomicInteger done = new AtomicInteger();
    workers.run(
        cases.size(),
        index -> {
          proofLimits.checkTime();
          proofLimits.checkMemory();
          check.accept(cases.get(index));
          progress.report(unit, done.incrementAndGet(), cases.size());
        });
  }
}
