package hustings.verify.scope;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.networks.files.NetworkFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Networks, and what a scope calls them. */
public record NetworkList(String name, List<Topology> topologies) {
  /** The networks of some families and sizes, such as {@code ring:1..4}. */
  public static NetworkList of(String... specs) {
    return new NetworkList(
        String.join(", ", specs),
        Stream.of(specs).flatMap(spec -> TopologySpecs.parse(spec).stream()).toList());
  }

  public static NetworkList of(Topology topology) {
    return new NetworkList(topology.name(), List.of(topology));
  }

  /** Too many to list, so only a proof can cover them. */
  public static final NetworkList EVERY_RING = new NetworkList("ring:any", List.of());

  @Override
  public List<Topology> topologies() {
    if (equals(EVERY_RING)) {
      throw new InvalidInputException("only check takes ring:any; give a size, such as ring:5");
    }
    return topologies;
  }

  /** The value of {@code --topology}: a family with its size, or a file. */
  public static NetworkList parse(String value) {
    if (value.strip().equalsIgnoreCase(EVERY_RING.name)) {
      return EVERY_RING;
    }
    return NetworkFile.namedBy(value)
        .map(path -> new NetworkList(value, List.of(NetworkFile.read(path).topology())))
        .orElseGet(() -> of(value));
  }

  NetworkList named(String other) {
    return new NetworkList(other, topologies);
  }

  NetworkList only(Predicate<Topology> wanted) {
    return new NetworkList(name, topologies.stream().filter(wanted).toList());
  }

  /** A list for each number of nodes, in the order given. */
  List<NetworkList> bySize() {
    List<NetworkList> sizes = new ArrayList<>();
    for (int from = 0, to = 1; from < topologies.size(); to++) {
      if (to == topologies.size() || topologies.get(to).nodes() != topologies.get(from).nodes()) {
        sizes.add(new NetworkList(name, topologies.subList(from, to)));
        from = to;
      }
    }
    return sizes;
  }

  /** The last is the largest, or the one with most links. */
  Topology last() {
    return topologies.get(topologies.size() - 1);
  }
}
