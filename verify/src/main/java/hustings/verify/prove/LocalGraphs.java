package hustings.verify.prove;

import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Step 1: every node's graph under starts and messages. Each node gets whatever its neighbours may
 * send, in any order and any number of times, so no execution without faults leaves these graphs.
 */
public final class LocalGraphs {
  private final Configuration configuration;
  private final List<LocalGraph> graphs;

  private LocalGraphs(Configuration configuration, List<LocalGraph> graphs) {
    this.configuration = configuration;
    this.graphs = graphs;
  }

  /**
   * Explores to the fixed point. The work goes in passes, and messages cross links only between
   * them, so the outcome does not depend on the threads.
   *
   * @throws UnclosedProofException if a handler throws, is not deterministic or sets a timer, or at
   *     a limit
   */
  public static LocalGraphs explore(Configuration configuration, Limits limits) {
    return explore(configuration, node -> new LocalSteps(configuration, node), limits);
  }

  static LocalGraphs explore(
      Configuration configuration, IntFunction<LocalSteps> steps, Limits limits) {
    ProofLimits proofLimits = new ProofLimits(limits, configuration.nodes());
    List<LocalSearch> searches =
        IntStream.range(0, configuration.nodes())
            .mapToObj(node -> new LocalSearch(steps.apply(node), proofLimits))
            .toList();
    int[] due = IntStream.range(0, searches.size()).toArray();
    long states = searches.size();
    try (ProofWorkers workers = new ProofWorkers(limits.threads())) {
      for (long pass = 0; due.length > 0; pass++) {
        if (pass > proofLimits.hops()) {
          throw Step.POSSIBLE.fails(
              configuration.describe(due[0])
                  + " is still getting new messages after "
                  + pass
                  + " hops, so the messages seem infinite");
        }
        // The largest go first, so that no thread is left alone with one at the end.
        List<LocalSearch> growing =
            IntStream.of(due)
                .mapToObj(searches::get)
                .sorted(Comparator.comparingInt(LocalSearch::stateCount).reversed())
                .toList();
        long before = states;
        states -= stateCount(growing);
        workers.run(
            growing.size(),
            index -> growing.get(index).grow(before - growing.get(index).stateCount()));
        states += stateCount(growing);
        proofLimits.checkStates(states);
        limits.progress().report("local states", states, Progress.UNKNOWN);
        due = post(configuration.topology(), searches, due);
      }
    }
    return new LocalGraphs(configuration, searches.stream().map(LocalSearch::graph).toList());
  }

  private static long stateCount(List<LocalSearch> searches) {
    return searches.stream().mapToLong(LocalSearch::stateCount).sum();
  }

  /** Offers what the senders have newly sent, and returns the nodes to which some of it is new. */
  private static int[] post(Topology topology, List<LocalSearch> searches, int[] senders) {
    BitSet told = new BitSet();
    for (int sender : senders) {
      for (Send send : searches.get(sender).newSends()) {
        int receiver = topology.neighbour(sender, send.port());
        if (searches.get(receiver).offer(arrival(topology, sender, send))) {
          told.set(receiver);
        }
      }
    }
    return told.stream().toArray();
  }

  /** A message as the node at the far end gets it. */
  static Input.Receive arrival(Topology topology, int sender, Send send) {
    return new Input.Receive(topology.farPort(sender, send.port()), send.message());
  }

  public Configuration configuration() {
    return configuration;
  }

  public LocalGraph of(int node) {
    return graphs.get(node);
  }

  public long stateCount() {
    return graphs.stream().mapToLong(graph -> graph.states().size()).sum();
  }

  public long edgeCount() {
    return graphs.stream().mapToLong(LocalGraph::edgeCount).sum();
  }
}
