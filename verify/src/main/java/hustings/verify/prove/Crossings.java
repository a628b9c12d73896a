package hustings.verify.prove;

import hustings.model.network.Input;
import hustings.model.topology.Topology;
import java.util.stream.IntStream;

/**
 * The facts of step 4, numbered. A fact says that a message crosses a link, in either direction. In
 * a quiescent state all that was sent has arrived, so it lies on the paths of both the link's ends.
 */
final class Crossings {
  private record Crossing(int link, Object message) {}

  private final Topology topology;
  private final Numbering<Crossing> facts = new Numbering<>();
  private final int[][][] byInput;
  private final int[][][] byEffect;

  Crossings(LocalGraphs graphs) {
    topology = graphs.configuration().topology();
    byInput = new int[topology.nodes()][][];
    byEffect = new int[topology.nodes()][][];
    for (int index = 0; index < topology.nodes(); index++) {
      int node = index;
      LocalGraph graph = graphs.of(node);
      byInput[node] =
          graph.inputs().stream()
              .map(
                  input ->
                      input instanceof Input.Receive receive
                          ? of(node, receive.port(), receive.message()).toArray()
                          : new int[0])
              .toArray(int[][]::new);
      byEffect[node] =
          graph.effects().stream()
              .map(
                  sends ->
                      sends.stream()
                          .flatMapToInt(send -> of(node, send.port(), send.message()))
                          .toArray())
              .toArray(int[][]::new);
    }
  }

  private IntStream of(int node, int port, Object message) {
    return IntStream.of(facts.number(new Crossing(topology.linkIndex(node, port), message)));
  }

  /** The facts of each of a node's inputs. */
  int[][] byInput(int node) {
    return byInput[node];
  }

  /** The facts of each of a node's effects. */
  int[][] byEffect(int node) {
    return byEffect[node];
  }

  /** The node at the far end of a fact's link. */
  int otherEnd(int fact, int node) {
    return topology.links().get(facts.get(fact).link()).other(node);
  }
}
