package hustings.verify.jpf;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Violation;
import hustings.verify.Figure;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.jpf.driver.Fingerprints;
import hustings.verify.jpf.driver.LockStep;
import hustings.verify.jpf.driver.MachineSearch;
import hustings.verify.jpf.driver.NodeSearch;
import hustings.verify.prove.LocalGraph;
import hustings.verify.prove.LocalGraphs;
import hustings.verify.prove.LocalMachine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** JPF's part in a proof, for a network whose global states are too many to list. */
final class ComposedCheck {
  private ComposedCheck() {}

  /**
   * Has JPF explore every node, and run the whole network.
   *
   * @param proof what steps 2 to 6 gave on the graphs, which is {@code holds}
   */
  static Result confirm(Jpf jpf, LocalGraphs graphs, Result proof) throws JpfException {
    Configuration configuration = graphs.configuration();
    JpfOutput nodes = exploreNodes(jpf, graphs);
    LockStep lockStep = new LockStep(configuration);
    JpfOutput runs = runNetwork(jpf, lockStep);
    int starts = lockStep.firstEvents().size();
    Result result =
        Result.holds(JpfEngine.NAME, configuration)
            .with("localStates", nodes.graph().states())
            .with(Figure.LOCAL_EDGES, nodes.graph().transitions())
            .with("lockStepRuns", starts)
            .with("lockStepEvents", runs.graph().transitions())
            .withNote(
                "there are too many global states to list, so JPF explored each of the "
                    + configuration.nodes()
                    + " nodes alone, in every local state under every input; its graphs equal the"
                    + " prover's, and steps 2 to 6 of the proof, outside JPF, close the argument")
            .withNote(
                "JPF also ran the whole network in lock-step, "
                    + (starts == 1 ? "once" : "from each of " + starts + " starters"))
            .withNotes(proof.notes());
    return runs.addFiguresTo(nodes.addFiguresTo(result));
  }

  /**
   * JPF is given the prover's messages and finds the states by itself. Edges are compared with what
   * they send, so under JPF too no node sends a message that its neighbour was not given.
   */
  private static JpfOutput exploreNodes(Jpf jpf, LocalGraphs graphs) throws JpfException {
    Graph expected = new Graph();
    List<List<Input>> messages = new ArrayList<>();
    for (int node = 0; node < graphs.configuration().nodes(); node++) {
      LocalGraph graph = graphs.of(node);
      messages.add(graph.inputs().stream().filter(Input.Receive.class::isInstance).toList());
      long[] states = graph.states().stream().mapToLong(Fingerprints::of).toArray();
      for (int state = 0; state < states.length; state++) {
        jpf.requireTime();
        expected.addState(states[state]);
        for (LocalGraph.Edge edge : graph.edges(state)) {
          expected.addTransition(
              NodeSearch.edge(states[state], edge.input(), edge.sends(), states[edge.to()]));
        }
      }
    }
    JpfOutput search =
        jpf.run(new NodeSearch(graphs.configuration(), messages), expected.transitions());
    search.requireCovers(expected, "the prover");
    return search;
  }

  private static JpfOutput runNetwork(Jpf jpf, LockStep lockStep) throws JpfException {
    Graph expected = new Graph();
    for (Event first : lockStep.firstEvents()) {
      Violation violation = lockStep.runFrom(first, expected::addTransition);
      if (violation != null) {
        throw new JpfException("a lock-step run contradicts the proof: " + violation.detail());
      }
    }
    JpfOutput runs = jpf.run(lockStep, expected.transitions());
    runs.requireCovers(expected, "the same lock-step runs outside JPF");
    return runs;
  }

  /**
   * Has JPF explore the abstract nodes of a proof that has closed. It is given what each may be
   * sent, and finds the states itself.
   */
  @SuppressWarnings("unchecked") // A machine only ever meets its own states.
  static Result confirm(Jpf jpf, List<LocalMachine<?>> used, Result proof) throws JpfException {
    List<LocalMachine<Object>> machines =
        used.stream().map(each -> (LocalMachine<Object>) each).toList();
    Graph expected = new Graph();
    for (int number = 0; number < machines.size(); number++) {
      LocalMachine<Object> machine = machines.get(number);
      Set<Object> seen = new HashSet<>(List.of(machine.initial()));
      for (Deque<Object> open = new ArrayDeque<>(seen); !open.isEmpty(); ) {
        jpf.requireTime();
        Object state = open.remove();
        long from = MachineSearch.fingerprint(number, state);
        expected.addState(from);
        for (Input input : machine.inputs(state)) {
          for (LocalMachine.Transition<Object> step : machine.transitions(state, input)) {
            expected.addTransition(MachineSearch.edge(number, from, step));
            if (seen.add(step.to())) {
              open.add(step.to());
            }
          }
        }
      }
    }
    JpfOutput search = jpf.run(new MachineSearch(machines), expected.transitions());
    search.requireCovers(expected, "the prover");
    return search.addFiguresTo(
        Result.of(Verdict.HOLDS, JpfEngine.NAME, proof.asked())
            .with("localStates", search.graph().states())
            .with(Figure.LOCAL_EDGES, search.graph().transitions())
            .withNote(
                "JPF explored each abstract node alone, in every local state under every input; its"
                    + " graphs equal the prover's, and the other steps, outside JPF, close the argument")
            .withNotes(proof.notes()));
  }
}
