package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.verify.Progress;
import hustings.verify.prove.Unclosed.Step;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;

/** Steps 5 and 6: once a component in which some node started is quiet, all of it has decided. */
final class Completion {
  private final LocalGraphs graphs;
  private final Configuration configuration;
  private final Workers workers;
  private final Allowance allowance;
  private final Progress progress;
  private final UndecidedPart undecided;
  private final Crossings crossings;

  Completion(LocalGraphs graphs, Workers workers, Allowance allowance, Progress progress) {
    this.graphs = graphs;
    this.workers = workers;
    this.allowance = allowance;
    this.progress = progress;
    configuration = graphs.configuration();
    for (int node = 0; node < configuration.nodes(); node++) {
      if (graphs.of(node).isDecided(LocalGraph.INITIAL)) {
        throw Step.SOMEONE.fails(configuration.describe(node) + " has decided before any input");
      }
    }
    undecided = new UndecidedPart(graphs, workers, allowance);
    crossings = new Crossings(graphs);
  }

  /** The nodes that may be the first of their component to decide. */
  List<Integer> firstDeciders(List<Integer> nodes) {
    return nodes.stream().filter(undecided::mayDecideFirst).toList();
  }

  /** The nodes whose start may be the first event of their component. */
  static List<Integer> firstStarters(LocalGraphs graphs, List<Integer> nodes) {
    return nodes.stream()
        .filter(node -> graphs.of(node).states().get(LocalGraph.INITIAL).canStart())
        .toList();
  }

  void require(List<Integer> component) {
    Inference inference = new Inference(graphs, component, undecided, crossings, allowance);
    List<Integer> starters = firstStarters(graphs, component);
    // Starts that are owed all come before any delivery, so which is first makes no difference.
    boolean owed = starters.stream().anyMatch(node -> graphs.of(node).owesStart());
    forEach(
        "first starters",
        owed ? starters.subList(0, 1) : starters,
        node -> requireSomeone(inference, node));
    forEach("first deciders", firstDeciders(component), node -> requireEveryone(inference, node));
  }

  private void requireSomeone(Inference inference, int starter) {
    if (!inference.forcesDecision(starter)) {
      throw Step.SOMEONE.fails(
          "if "
              + configuration.describe(starter)
              + " starts first, the messages that must follow force nobody to decide");
    }
  }

  private void requireEveryone(Inference inference, int decider) {
    Inference.Straggler straggler = inference.straggler(decider).orElse(null);
    if (straggler != null) {
      Actor end = graphs.of(straggler.node()).states().get(straggler.state());
      throw Step.EVERYONE.fails(
          "if "
              + configuration.describe(decider)
              + " decides first, "
              + configuration.describe(straggler.node())
              + " may be left undecided, in state "
              + Words.value(end.state()));
    }
  }

  private void forEach(String unit, List<Integer> cases, IntConsumer check) {
    AtomicInteger done = new AtomicInteger();
    workers.run(
        cases.size(),
        index -> {
          allowance.checkTime();
          check.accept(cases.get(index));
          progress.report(unit, done.incrementAndGet(), cases.size());
        });
  }
}
