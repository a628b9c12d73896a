package hustings.verify.oracle;

import static java.util.stream.Collectors.joining;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.topology.Topology;
import hustings.verify.Scopes;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.sweep.IdOrders;
import hustings.verify.sweep.Indexed;
import hustings.verify.sweep.Sweep;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The configurations on which the reference's behaviour is drawn out, simplest first.
 *
 * @param sweeps the scope
 * @param larger beyond the scope: networks that only get a few runs
 */
public record Plan(String scope, List<Sweep> sweeps, List<Sweep> larger) {
  /**
   * Ids in ascending order that are not so as text or cut to 32 bits, with zero and gaps. Further
   * ones follow the last.
   */
  private static final long[] AWKWARD = {0, 9, 10, (1L << 32) + 5};

  private static final int MOST_NODES_DAMAGED = 8;

  public static final IdOrders AWKWARD_IDS =
      new IdOrders("orders of the ids 0, 9, 10, 2^32+5 and beyond", Plan::awkwardOrders);

  /** A family of networks, with the sizes for each part of the plan. */
  private record Sizes(List<String> plain, List<String> faulty, List<String> larger) {}

  /** Conditions that the reference claims to survive. */
  private record Hardship(String words, Conditions conditions, Set<Sweep.Each> each) {
    /** Damage is tried in every place, and so only where there are a few. */
    boolean fits(Topology topology) {
      return each.isEmpty()
          || (topology.nodes() > 1
              && !topology.links().isEmpty()
              && topology.nodes() <= MOST_NODES_DAMAGED);
    }
  }

  /** Exactly one sweep. */
  public static Plan of(Sweep sweep) {
    return new Plan(sweep.scope(), List.of(sweep), List.of());
  }

  /** Small networks, awkward ids, and each fault that the reference survives. */
  public static Plan standard(Algorithm<?, ?> reference) {
    return standard(reference, AWKWARD_IDS);
  }

  /** The standard plan, with other ids. */
  public static Plan standard(Algorithm<?, ?> reference, IdOrders ids) {
    Sizes sizes = sizes(reference.spec().networks());
    Plan plan = within(reference, sizes.plain(), sizes.faulty(), null, ids);
    List<Sweep> larger = new ArrayList<>();
    for (String name : sizes.larger()) {
      List<Topology> topologies = TopologySpecs.parse(name);
      for (Conditions conditions : severe(reference.spec(), topologies.get(0))) {
        larger.add(new Sweep(reference, name, topologies, ids, conditions, Set.of()));
      }
    }
    return new Plan(plan.scope(), plan.sweeps(), List.copyOf(larger));
  }

  /** The standard conditions on given networks. */
  public static Plan on(
      Algorithm<?, ?> reference, String name, List<Topology> topologies, IdOrders ids) {
    return within(reference, List.of(name), List.of(name), topologies, ids);
  }

  /** The configurations of some sweeps, made as they are needed. */
  public static Iterable<Configuration> configurations(List<Sweep> sweeps) {
    return () ->
        new Iterator<>() {
          private int sweep;
          private long index;

          @Override
          public boolean hasNext() {
            return sweep < sweeps.size();
          }

          @Override
          public Configuration next() {
            Configuration configuration = sweeps.get(sweep).get(index++);
            if (index == sweeps.get(sweep).size()) {
              sweep++;
              index = 0;
            }
            return configuration;
          }
        };
  }

  private static Plan within(
      Algorithm<?, ?> reference,
      List<String> plain,
      List<String> faulty,
      @Nullable List<Topology> given,
      IdOrders ids) {
    Sweep first =
        new Sweep(
            reference,
            String.join(", ", plain),
            networks(plain, given),
            ids,
            Conditions.DEFAULT,
            Set.of());
    List<Sweep> sweeps = new ArrayList<>(List.of(first));
    List<String> words = new ArrayList<>();
    String name = String.join(", ", faulty);
    List<Topology> topologies = networks(faulty, given);
    for (Hardship hardship : hardships(reference)) {
      List<Topology> fitting = topologies.stream().filter(hardship::fits).toList();
      if (!fitting.isEmpty()) {
        sweeps.add(
            new Sweep(reference, name, fitting, ids, hardship.conditions(), hardship.each()));
        String only = fitting.stream().map(Topology::name).collect(joining(", ", " (", " only)"));
        words.add(hardship.words() + (fitting.size() < topologies.size() ? only : ""));
      }
    }
    String more =
        words.isEmpty() ? "" : "; then on " + name + ", in turn: " + String.join("; ", words);
    return new Plan(first.scope() + more, List.copyOf(sweeps), List.of());
  }

  private static List<Topology> networks(List<String> names, @Nullable List<Topology> given) {
    return given != null
        ? given
        : names.stream().flatMap(name -> TopologySpecs.parse(name).stream()).toList();
  }

  private static Sizes sizes(Networks networks) {
    return switch (networks) {
      case ONE_WAY_RING ->
          new Sizes(List.of("ring:1..4"), List.of("ring:1..3"), List.of("ring:11", "ring:16"));
      case RING ->
          new Sizes(
              List.of("ring:1..3"), List.of("ring:1..2"), List.of("ring:4", "ring:11", "ring:16"));
      case HIVE ->
          new Sizes(List.of("hive:1..2"), List.of("hive:1..2"), List.of("hive:2", "hive:3"));
      case COMPLETE ->
          new Sizes(
              List.of("complete:1..3"),
              List.of("complete:1..2"),
              List.of("complete:3", "complete:4", "complete:11"));
      case CONNECTED, ANY ->
          new Sizes(
              List.of("path:1..3", "ring:3"),
              List.of("path:1..2"),
              List.of("ring:3", "tree:7", "grid:4x3"));
    };
  }

  /** One of each fault, since that keeps the states few enough to list. */
  private static List<Hardship> hardships(Algorithm<?, ?> reference) {
    Spec spec = reference.spec();
    List<Hardship> hardships = new ArrayList<>();
    Conditions links = links(spec);
    Stream.of(
            new Budget(count(spec, Fault.LOSS, 1), 0, 0, 0, 0),
            new Budget(0, count(spec, Fault.DUPLICATE, 1), 0, 0, 0),
            new Budget(0, 0, count(spec, Fault.CRASH, 1), count(spec, Fault.RECOVERY, 1), 0),
            new Budget(0, 0, 0, 0, count(spec, Fault.CHANGE, 2)))
        .filter(budget -> !budget.isSpent())
        .forEach(budget -> hardships.add(hardship(reference, links.with(budget))));
    if (!links.fifo() && hardships.isEmpty()) {
      hardships.add(hardship(reference, links));
    }
    if (spec.survives(Fault.PRIOR_DAMAGE)) {
      hardships.add(new Hardship("each link already down", links, Set.of(Sweep.Each.DOWN)));
      hardships.add(new Hardship("each node already crashed", links, Set.of(Sweep.Each.CRASHED)));
    }
    if (spec.knows(Knowledge.FAILED_LEADER)) {
      hardships.add(
          new Hardship("each node as the failed leader", links, Set.of(Sweep.Each.FAILED)));
    }
    return hardships;
  }

  /** Many faults at once, so that a few runs meet them in many places. */
  private static List<Conditions> severe(Spec spec, Topology topology) {
    int many = topology.nodes();
    Conditions links = links(spec);
    Conditions faulty =
        links.with(
            new Budget(
                count(spec, Fault.LOSS, 2),
                count(spec, Fault.DUPLICATE, 2 * many),
                count(spec, Fault.CRASH, 2),
                count(spec, Fault.RECOVERY, 2),
                count(spec, Fault.CHANGE, 3)));
    List<Conditions> all = new ArrayList<>(List.of(Conditions.DEFAULT, faulty));
    if (spec.survives(Fault.PRIOR_DAMAGE)) {
      all.add(links.with(Damage.crashedNode(many / 2)));
      all.add(links.with(Damage.downLink(topology.links().size() / 2)));
    }
    if (spec.knows(Knowledge.FAILED_LEADER)) {
      all.add(links.with(Damage.failedLeader(many / 2)));
    }
    return all.stream().distinct().toList();
  }

  private static Hardship hardship(Algorithm<?, ?> reference, Conditions conditions) {
    List<String> words = new ArrayList<>(Scopes.faults(reference, conditions));
    words.removeAll(Scopes.faults(reference, Conditions.DEFAULT));
    return new Hardship(String.join(", ", words), conditions, Set.of());
  }

  private static Conditions links(Spec spec) {
    return spec.survives(Fault.REORDERING) ? Conditions.DEFAULT.unordered() : Conditions.DEFAULT;
  }

  private static int count(Spec spec, Fault fault, int wanted) {
    return spec.survives(fault) ? wanted : 0;
  }

  /**
   * On the smallest networks, each run of awkward ids in every order. Then two orders, and on large
   * networks one.
   */
  private static Indexed<long[]> awkwardOrders(int nodes, boolean rotatable) {
    List<long[]> orders = new ArrayList<>();
    Indexed<long[]> ranks =
        nodes <= AWKWARD.length
            ? IdOrders.parse("all").orders(nodes, rotatable)
            : new Indexed<>(nodes > 50 ? 1 : 2, seed -> ranks(IdOrders.sparse(nodes, seed + 1)));
    for (int first = 0; first <= Math.max(0, AWKWARD.length - nodes); first++) {
      int lowest = first;
      for (long index = 0; index < ranks.size(); index++) {
        orders.add(
            LongStream.of(ranks.get(index)).map(rank -> awkward(lowest + rank - 1)).toArray());
      }
    }
    return Indexed.of(orders);
  }

  /** From 1. */
  private static long[] ranks(long[] ids) {
    long[] sorted = LongStream.of(ids).sorted().toArray();
    return LongStream.of(ids).map(id -> Arrays.binarySearch(sorted, id) + 1).toArray();
  }

  private static long awkward(long rank) {
    int last = AWKWARD.length - 1;
    return rank <= last ? AWKWARD[(int) rank] : AWKWARD[last] + (rank - last) * 3_000_000_019L;
  }
}
