package hustings.verify.generated;

import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Timing;
import hustings.model.topology.Forest;
import hustings.model.topology.Link;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Seeded small algorithms, each on a small network, for testing engines against each other. Most
 * are wrong. Networks have loops, parallel links and several components, and the seed also picks
 * the starters, late starts, link order and prior damage. A few cases send without end, so limit
 * the states that an engine may visit.
 */
public record Generator(Set<Feature> features, List<Winner> winners, int maxNodes) {
  /** Up to four nodes, electing the largest id, the smallest or any. */
  public static Generator of(Feature... features) {
    return new Generator(Set.of(features), List.of(Winner.MAX, Winner.MIN, Winner.ANY), 4);
  }

  public Generator withWinners(Winner... some) {
    return new Generator(features, List.of(some), maxNodes);
  }

  public Generator withMaxNodes(int nodes) {
    return new Generator(features, winners, nodes);
  }

  /** The case for a seed. Its algorithm is named {@code generated-SEED}. */
  public Configuration generate(long seed) {
    // Random's first draws from neighbouring seeds are nearly equal.
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Topology topology = topology(random);
    List<Long> ids = new ArrayList<>();
    for (long id = random.nextInt(2); ids.size() < topology.nodes(); id += 1 + random.nextInt(2)) {
      ids.add(id);
    }
    Collections.shuffle(ids, random);
    Spec spec = spec(seed, random);
    Conditions conditions = conditions(topology, random);
    Map<Long, Long> favourites = favourites(topology, ids, spec, conditions.damage(), random);
    return new Configuration(
        new Mutant(spec, features, favourites, random),
        topology,
        ids.stream().mapToLong(Long::longValue).toArray(),
        conditions);
  }

  private Topology topology(Random random) {
    int nodes = 1 + Math.max(random.nextInt(maxNodes), random.nextInt(maxNodes));
    if (features.contains(Feature.ONE_WAY_RING)) {
      return Topologies.ring(nodes);
    }
    TopologyBuilder builder = new TopologyBuilder(nodes);
    for (int node = 1; node < nodes; node++) {
      if (random.nextInt(7) > 0) {
        builder.link(random.nextInt(node), node);
      }
    }
    for (int extra = random.nextInt(4) - 1; extra > 0; extra--) {
      builder.link(random.nextInt(nodes), random.nextInt(nodes));
    }
    Topology topology = builder.build("generated");
    return features.contains(Feature.FAULTS) && random.nextInt(4) == 0
        ? topology.withSpareLinks(List.of(new int[] {0, nodes - 1}))
        : topology;
  }

  private Spec spec(long seed, Random random) {
    Networks networks =
        features.contains(Feature.ONE_WAY_RING) ? Networks.ONE_WAY_RING : Networks.ANY;
    Spec.Builder spec =
        Spec.of("generated-" + seed, networks)
            .winner(winners.get(random.nextInt(winners.size())))
            .announces(!features.contains(Feature.UNANNOUNCED))
            .knows(Knowledge.FAILED_LEADER);
    if (features.contains(Feature.STARTS_ALL)) {
      spec.startsAll();
    }
    if (random.nextInt(3) == 0) {
      spec.lateStarts();
    }
    return (features.contains(Feature.EVENTUAL) ? spec.eventual() : spec).build();
  }

  private Conditions conditions(Topology topology, Random random) {
    int node = random.nextInt(topology.nodes());
    int links = topology.links().size();
    Damage damage =
        switch (random.nextInt(16)) {
          case 0 -> Damage.failedLeader(node);
          case 1 -> Damage.crashedNode(node);
          case 2 -> new Damage(List.of(), List.of(), List.of(node), List.of());
          case 3 -> links == 0 ? Damage.NONE : Damage.downLink(random.nextInt(links));
          default -> Damage.NONE;
        };
    List<Integer> listed =
        IntStream.range(0, topology.nodes())
            .filter(each -> isEligible(each, damage) && random.nextBoolean())
            .boxed()
            .toList();
    Starters starters =
        switch (random.nextInt(6)) {
          case 0 -> Starters.ALL;
          case 1 -> listed.isEmpty() ? Starters.ANY : Starters.of(listed);
          default -> Starters.ANY;
        };
    return new Conditions(
        starters,
        random.nextBoolean(),
        Timing.PUNCTUAL.withEarly(features.contains(Feature.TIMERS) && random.nextInt(3) == 0),
        features.contains(Feature.FAULTS) ? budget(random) : Budget.NONE,
        damage,
        Selection.USUAL);
  }

  private static Budget budget(Random random) {
    return switch (random.nextInt(8)) {
      case 0 -> Budget.of(Fault.LOSS, 1);
      case 1, 2 -> Budget.of(Fault.DUPLICATE, 1);
      case 3 -> Budget.of(Fault.LOSS, 1).with(Fault.DUPLICATE, 1);
      case 4 -> Budget.of(Fault.CRASH, 1);
      case 5 -> Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1);
      case 6 -> Budget.of(Fault.CHANGE, 1);
      default -> Budget.of(Fault.CHANGE, 2);
    };
  }

  /** For each id, whom its component should elect. A few cases get it wrong by ignoring damage. */
  private static Map<Long, Long> favourites(
      Topology topology, List<Long> ids, Spec spec, Damage actual, Random random) {
    Damage damage = random.nextInt(4) == 0 ? Damage.NONE : actual;
    Forest components = new Forest(topology, link -> isUp(topology, link, damage));
    List<Integer> ranking = new ArrayList<>(IntStream.range(0, ids.size()).boxed().toList());
    switch (spec.winner()) {
      case MIN -> ranking.sort(Comparator.comparing(ids::get));
      case ANY -> Collections.shuffle(ranking, random);
      case MAX, MAX_STARTER ->
          ranking.sort(Comparator.comparing(ids::get, Comparator.reverseOrder()));
    }
    Map<Long, Long> favourites = new HashMap<>();
    for (int node = 0; node < ids.size(); node++) {
      int root = components.root(node);
      int best =
          ranking.stream()
              .filter(other -> components.root(other) == root && isEligible(other, damage))
              .findFirst()
              .orElse(node);
      favourites.put(ids.get(node), ids.get(best));
    }
    return favourites;
  }

  private static boolean isUp(Topology topology, int index, Damage damage) {
    Link link = topology.links().get(index);
    return !link.spare()
        && !damage.downLinks().contains(index)
        && isLive(link.a(), damage)
        && isLive(link.b(), damage);
  }

  private static boolean isLive(int node, Damage damage) {
    return !damage.crashed().contains(node) && !damage.absent().contains(node);
  }

  private static boolean isEligible(int node, Damage damage) {
    return isLive(node, damage) && !damage.failed().contains(node);
  }
}
