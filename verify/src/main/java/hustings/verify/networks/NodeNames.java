package hustings.verify.networks;

import hustings.model.topology.Topology;
import java.text.Normalizer;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds nodes by the names that users type, in options and in files alike. */
public final class NodeNames {
  private final Topology network;
  private final Map<String, List<Integer>> nodes;

  public NodeNames(Topology network) {
    this.network = network;
    nodes =
        IntStream.range(0, network.nodes())
            .boxed()
            .collect(Collectors.groupingBy(node -> normal(network.nodeName(node))));
  }

  /** The nodes that have a name: none, one or several. */
  public List<Integer> find(String name) {
    return nodes.getOrDefault(normal(name), List.of());
  }

  private String normal(String name) {
    String bare = network.lattice().isPresent() ? name.replace(" ", "") : name.strip();
    return Normalizer.normalize(bare, Normalizer.Form.NFC);
  }
}
