package hustings.verify.simulate;

import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.network.Configuration;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Adds just the spare links that a run needs, since one for every pair would be quadratic. */
public final class SpareLinks {
  private static final int MOST_RANDOM = 10_000;
  private static final int DRAWS_FOR_EACH = 16;

  private final Topology topology;
  private final List<int[]> added = new ArrayList<>();
  private final Map<List<Integer>, Integer> addedIndexes = new HashMap<>();

  SpareLinks(Topology topology) {
    this.topology = topology;
  }

  /** The configuration with a seeded spare link for each change, if it may have any graph. */
  public static Configuration forSeededChanges(Configuration base, long seed) {
    int wanted = Math.min(base.conditions().budget().get(Fault.CHANGE), MOST_RANDOM);
    if (wanted == 0 || base.spec().networks() != Networks.ANY) {
      return base;
    }
    SpareLinks spare = new SpareLinks(base.topology());
    SplittableRandom random = new SplittableRandom(seed);
    for (int draw = 0; draw < DRAWS_FOR_EACH * wanted && spare.added.size() < wanted; draw++) {
      int a = random.nextInt(base.nodes());
      int b = random.nextInt(base.nodes());
      if (a != b) {
        spare.obtain(a, b);
      }
    }
    return new Configuration(base.algorithm(), spare.topology(), base.ids(), base.conditions());
  }

  /** The indexes of the links between two nodes, the added one included. */
  List<Integer> between(int a, int b) {
    Integer spare = addedIndexes.get(pair(a, b));
    if (spare != null) {
      return List.of(spare);
    }
    List<Integer> links = new ArrayList<>();
    for (int port = 0; port < topology.ports(a); port++) {
      Link link = topology.link(a, port);
      if (link.other(a) == b && !links.contains(topology.linkIndex(a, port))) {
        links.add(topology.linkIndex(a, port));
      }
    }
    return links;
  }

  /** The index of the first link between two nodes, which is added if there is none. */
  int obtain(int a, int b) {
    List<Integer> links = between(a, b);
    if (!links.isEmpty()) {
      return links.get(0);
    }
    int index = topology.links().size() + added.size();
    added.add(new int[] {a, b});
    addedIndexes.put(pair(a, b), index);
    return index;
  }

  Topology topology() {
    return added.isEmpty() ? topology : topology.withSpareLinks(added);
  }

  private static List<Integer> pair(int a, int b) {
    return List.of(Math.min(a, b), Math.max(a, b));
  }
}
