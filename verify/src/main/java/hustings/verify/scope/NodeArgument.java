package hustings.verify.scope;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.verify.networks.NodeNames;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The value of an option that lists nodes: their indexes or, on one network, their names. */
public final class NodeArgument {
  /** Not one inside a node's coordinates. */
  private static final Pattern COMMA = Pattern.compile(",(?![^()]*\\))");

  private NodeArgument() {}

  public static List<Integer> resolve(
      String option, @Nullable String value, List<Topology> topologies) {
    if (value == null) {
      return List.of();
    } else if (topologies.size() != 1 || value.matches("[\\d,\\s]+")) {
      return Numbers.indexes(value, option, "a list of node indexes");
    }
    Topology network = topologies.get(0);
    NodeNames names = new NodeNames(network);
    List<Integer> whole = names.find(value);
    return whole.size() == 1
        ? whole
        : COMMA
            .splitAsStream(value)
            .map(name -> only(option, name, names.find(name), network))
            .toList();
  }

  private static int only(String option, String name, List<Integer> nodes, Topology network) {
    // A number among names could be an index or a name.
    if (nodes.size() != 1 || name.strip().matches("\\d+")) {
      throw new InvalidInputException(
          "%s '%s' is neither a list of node indexes nor the name of one node of %s"
              .formatted(option, name.strip(), network.name()));
    }
    return nodes.get(0);
  }
}
