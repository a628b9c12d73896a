package hustings.verify.explore;

import hustings.model.Winner;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * A group of permutations of the nodes that keep the links and each node's role. They are numbered,
 * the identity first.
 */
final class Automorphisms {
  static final int IDENTITY = 0;

  /** Every state is compared with all its images, so a larger group gives way to a subgroup. */
  private static final int MOST = 720;

  private static final int MOST_NODES = 16;

  final int size;

  // By permutation: where each node goes, which node comes to each place, and where each end and
  // link goes.
  private final int[][] images;
  private final int[][] sources;
  private final int[][] ends;
  private final int[][] links;
  private final int[][] products;
  private final int[] inverses;

  private Automorphisms(Topology topology, List<int[]> all) {
    size = all.size();
    images = all.toArray(int[][]::new);
    sources = new int[size][topology.nodes()];
    ends = new int[size][topology.ends()];
    links = new int[size][topology.links().size()];
    Map<Long, Integer> numbers = new HashMap<>();
    for (int each = 0; each < size; each++) {
      numbers.put(key(images[each], images[IDENTITY]), each);
      for (int node = 0; node < topology.nodes(); node++) {
        int image = images[each][node];
        sources[each][image] = node;
        for (int port = 0; port < topology.ports(node); port++) {
          int other = images[each][topology.neighbour(node, port)];
          int imagePort = each == IDENTITY ? port : topology.portTo(image, other);
          ends[each][topology.end(node, port)] = topology.end(image, imagePort);
          links[each][topology.linkIndex(node, port)] = topology.linkIndex(image, imagePort);
        }
      }
    }
    products = new int[size][size];
    inverses = new int[size];
    for (int outer = 0; outer < size; outer++) {
      inverses[outer] = numbers.getOrDefault(key(sources[outer], images[IDENTITY]), -1);
      for (int inner = 0; inner < size; inner++) {
        products[outer][inner] = numbers.getOrDefault(key(images[outer], images[inner]), -1);
      }
    }
  }

  private static long key(int[] outer, int[] inner) {
    long key = 0;
    for (int node : inner) {
      key = key * MOST_NODES + outer[node];
    }
    return key;
  }

  static Automorphisms none(Topology topology) {
    return new Automorphisms(topology, List.of(IntStream.range(0, topology.nodes()).toArray()));
  }

  /**
   * The groups that are worth trying, each smaller than the last: all the permutations, those that
   * also keep the ports' numbers, and the identity alone.
   */
  static List<Automorphisms> candidates(World initial) {
    Configuration configuration = initial.configuration();
    Topology topology = configuration.topology();
    List<Automorphisms> groups = new ArrayList<>();
    // Otherwise the properties themselves tell the nodes apart.
    boolean anyWinner =
        configuration.spec().quorum() || configuration.spec().winner() == Winner.ANY;
    // Rounds give the nodes their turns by number.
    if (anyWinner
        && !configuration.spec().rounds()
        && topology.nodes() <= MOST_NODES
        && isSimple(topology)) {
      for (boolean keepPorts : List.of(false, true)) {
        List<int[]> all = new Finder(initial, keepPorts).group();
        if (all.size() > 1 && (groups.isEmpty() || all.size() < groups.get(0).size)) {
          groups.add(new Automorphisms(topology, all));
        }
      }
    }
    groups.add(none(topology));
    return groups;
  }

  private static boolean isSimple(Topology topology) {
    for (int node = 0; node < topology.nodes(); node++) {
      for (int port = 0; port < topology.ports(node); port++) {
        int other = topology.neighbour(node, port);
        if (other == node || topology.portTo(node, other) != port) {
          return false;
        }
      }
    }
    return true;
  }

  int node(int permutation, int node) {
    return images[permutation][node];
  }

  /** The same for a set of nodes, a bit each. */
  long nodes(int permutation, long nodes) {
    long image = permutation == IDENTITY ? nodes : 0;
    for (long rest = nodes; rest != 0 && permutation != IDENTITY; rest &= rest - 1) {
      image |= 1L << images[permutation][Long.numberOfTrailingZeros(rest)];
    }
    return image;
  }

  /** The node that a permutation takes to this one. */
  int source(int permutation, int node) {
    return sources[permutation][node];
  }

  int end(int permutation, int end) {
    return ends[permutation][end];
  }

  int link(int permutation, int link) {
    return links[permutation][link];
  }

  int inverse(int permutation) {
    return inverses[permutation];
  }

  /** Moves what is listed by end. */
  <T> List<T> byEnd(int permutation, List<T> values) {
    List<T> moved = new ArrayList<>(values);
    for (int end = 0; end < values.size(); end++) {
      moved.set(end(permutation, end), values.get(end));
    }
    return moved;
  }

  /** The permutation that does the inner one and then the outer. */
  int after(int outer, int inner) {
    return products[outer][inner];
  }

  private record Finder(World initial, boolean keepPorts) {
    /** The permutations that fix the first nodes, as few of those as leave a small group. */
    List<int[]> group() {
      for (int fixed = 0; ; fixed++) {
        List<int[]> found = new ArrayList<>();
        extend(new int[0], fixed, found);
        if (found.size() <= MOST) {
          return found;
        }
      }
    }

    private void extend(int[] images, int fixed, List<int[]> found) {
      int node = images.length;
      int nodes = initial.configuration().nodes();
      if (node == nodes) {
        found.add(images);
      }
      for (int image = 0; image < nodes && node < nodes && found.size() <= MOST; image++) {
        boolean fits = (node >= fixed || image == node) && role(node).equals(role(image));
        for (int earlier = 0; earlier < node && fits; earlier++) {
          fits =
              images[earlier] != image
                  && link(node, earlier).equals(link(image, images[earlier]))
                  && link(earlier, node).equals(link(images[earlier], image));
        }
        if (fits) {
          int[] longer = Arrays.copyOf(images, node + 1);
          longer[node] = image;
          extend(longer, fixed, found);
        }
      }
    }

    private List<Object> role(int node) {
      Configuration configuration = initial.configuration();
      Actor actor = initial.actor(node);
      return List.of(
          configuration.topology().ports(node),
          configuration.spec().quorum() && configuration.votes(node),
          configuration.spec().quorum() && configuration.stands(node),
          configuration.isFailed(node),
          actor.life(),
          actor.starting());
    }

    private List<Object> link(int node, int other) {
      Topology topology = initial.configuration().topology();
      int port = topology.portTo(node, other);
      return port < 0
          ? List.of()
          : List.of(
              keepPorts ? port : 0,
              initial.configuration().spec().maySend(port),
              topology.link(node, port).spare(),
              initial.channel(node, port).carries());
    }
  }
}
