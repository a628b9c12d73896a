package hustings.cli.compare;

import hustings.model.InvalidInputException;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Scopes;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Indexed;
import hustings.verify.scope.NodeArgument;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** The id orders and starters that an algorithm is tried with. None is made for any one of them. */
final class ComparedCases {
  static final int MOST_NODES_IN_EVERY_ORDER = 6;

  private static final int MOST_SAMPLES = 100_000;

  /** One run to make. It is named as {@code run} would take it, and the seed tosses its coins. */
  record Trial(String name, Supplier<long[]> ids, Starters starters, long seed) {}

  private final String starters;
  private final List<Integer> listed;
  private final int samples;
  private final long seed;

  ComparedCases(String starters, List<Topology> networks, int samples, long seed) {
    if (samples < 1 || samples > MOST_SAMPLES) {
      throw new InvalidInputException("--samples must be from 1 to " + MOST_SAMPLES);
    }
    if (starters.equals("any")) {
      throw new InvalidInputException(
          "a cost depends on who starts; give --starters all, one, each or a list");
    }
    this.starters = starters;
    this.samples = samples;
    this.seed = seed;
    listed =
        List.of("all", "one", "each").contains(starters)
            ? List.of()
            : NodeArgument.resolve("--starters", starters, networks);
  }

  boolean allStart() {
    return starters.equals("all");
  }

  /** The trials whose mean is the cost for random ids. */
  List<Trial> random(int nodes) {
    List<Trial> trials = new ArrayList<>();
    for (int sample = 0; sample < samples; sample++) {
      long idSeed = seed + sample;
      add("random:" + idSeed, () -> IdOrders.sparse(nodes, idSeed), nodes, idSeed, trials);
    }
    return trials;
  }

  /** The further trials from which the best and the worst are chosen. */
  List<Trial> extreme(int nodes) {
    List<Trial> trials = new ArrayList<>();
    for (String name : List.of("ascending", "descending")) {
      add(name, () -> IdOrders.parse(name).orders(nodes, false).get(0), nodes, seed, trials);
    }
    if (nodes > MOST_NODES_IN_EVERY_ORDER) {
      add("bit-reversed", () -> bitReversed(nodes), nodes, seed, trials);
      return trials;
    }
    Indexed<long[]> orders = IdOrders.parse("all").orders(nodes, false);
    for (long index = 0; index < orders.size(); index++) {
      long[] ids = orders.get(index);
      add(Scopes.ids(ids).replace("ids ", ""), () -> ids, nodes, seed, trials);
    }
    return trials;
  }

  /** Every second id beats its neighbours, at every scale: hard for elections that halve. */
  private static long[] bitReversed(int nodes) {
    return IntStream.range(0, nodes)
        .mapToLong(node -> Integer.toUnsignedLong(Integer.reverse(node)))
        .toArray();
  }

  private void add(String name, Supplier<long[]> ids, int nodes, long draw, List<Trial> trials) {
    IntStream alone =
        switch (starters) {
          case "each" -> IntStream.range(0, nodes);
          case "one" -> IntStream.of(new SplittableRandom(draw).nextInt(nodes));
          default -> IntStream.empty();
        };
    alone.forEach(
        node -> trials.add(new Trial(name + ", starter " + node, ids, Starters.of(node), draw)));
    if (allStart() || !listed.isEmpty()) {
      trials.add(new Trial(name, ids, allStart() ? Starters.ALL : Starters.of(listed), draw));
    }
  }

  String randomOrders() {
    return samples == 1 ? "random:" + seed : "mean of random:" + seed + ".." + (seed + samples - 1);
  }

  /** How the figures come about, in words, given the algorithms in which every node starts. */
  String method(Set<String> startingAll) {
    String who =
        switch (starters) {
          case "all" -> "all nodes start";
          case "each" -> "each node in turn is the only starter";
          case "one" -> "one seeded node starts";
          default -> Scopes.listed(Starters.of(listed));
        };
    return "Lock-step runs with no faults; "
        + who
        + (allStart() || startingAll.isEmpty()
            ? ""
            : " at first; the others follow in " + String.join(", ", startingAll))
        + ". Best and worst are by messages, among the runs tried: every id order up to "
        + MOST_NODES_IN_EVERY_ORDER
        + " nodes, and beyond that only ascending, descending, bit-reversed and "
        + samples
        + " random. Other orders and schedules may cost more or less.";
  }
}
