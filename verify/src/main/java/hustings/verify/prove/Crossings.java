package hustings.verify.prove;

import hustings.model.network.Contents;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The facts of step 4, numbered. A fact says that a message crosses a link. In a quiescent state
 * all that was sent has arrived, so a fact lies on the paths of both ends of its link.
 */
final class Crossings {
  /** Which facts there are. */
  enum Detail {
    /** A message crosses a link, in either direction. */
    EITHER_WAY,
    /** Those, and that it crosses in a given direction. They prove more, and take longer. */
    EACH_WAY
  }

  private static final int EITHER_END = -1;

  private record Crossing(int link, int towardsEnd, Contents message) {}

  private final Topology topology;
  private final Detail detail;
  private final Numbering<Crossing> facts = new Numbering<>();
  private final int[][][] byInput;
  private final int[][][] byEffect;

  /** For each fact, the sum of the two nodes of its link. */
  private final int[] endSums;

  Crossings(LocalGraphs graphs, Detail detail) {
    this.detail = detail;
    topology = graphs.configuration().topology();
    byInput = new int[topology.nodes()][][];
    byEffect = new int[topology.nodes()][][];
    for (int node = 0; node < topology.nodes(); node++) {
      number(node, graphs.of(node));
    }
    endSums = new int[facts.size()];
    for (int fact = 0; fact < endSums.length; fact++) {
      Link link = topology.links().get(facts.get(fact).link());
      endSums[fact] = link.a() + link.b();
    }
  }

  private void number(int node, LocalGraph graph) {
    byInput[node] =
        graph.inputs().stream().map(input -> ofInput(node, input)).toArray(int[][]::new);
    byEffect[node] =
        graph.effects().stream().map(sends -> ofSends(node, sends)).toArray(int[][]::new);
  }

  private int[] ofInput(int node, Input input) {
    return input instanceof Input.Receive receive ? ofArrival(node, receive).toArray() : new int[0];
  }

  private int[] ofSends(int node, List<Send> sends) {
    return sends.stream()
        .flatMapToInt(
            send ->
                ofArrival(
                    topology.neighbour(node, send.port()),
                    LocalGraphs.arrival(topology, node, send)))
        .toArray();
  }

  private IntStream ofArrival(int receiver, Input.Receive arrival) {
    int link = topology.linkIndex(receiver, arrival.port());
    Contents message = new Contents(arrival.message());
    int eitherWay = facts.number(new Crossing(link, EITHER_END, message));
    if (detail == Detail.EITHER_WAY) {
      return IntStream.of(eitherWay);
    }
    int end = topology.end(receiver, arrival.port());
    return IntStream.of(eitherWay, facts.number(new Crossing(link, end, message)));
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
    return endSums[fact] - node;
  }
}
