package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.properties.Trials.Starting;
import hustings.verify.Fingerprint;
import hustings.verify.Scopes;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Indexed;
import hustings.verify.scope.StandardNetworks;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.SpareLinks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;
import org.jspecify.annotations.Nullable;

/**
 * The jqwik arbitrary of an algorithm's executions. By default it covers what the algorithm's
 * {@link Spec} claims, and no more. Each setting gives a new arbitrary.
 *
 * <pre>{@code
 * @Property
 * void elects(@ForAll("trials") Trial trial) {
 *   ElectionProperties.assertHold(trial);
 * }
 *
 * @Provide
 * Arbitrary<Trial> trials() {
 *   return Trials.of(new MyElection()).maxNodes(200);
 * }
 * }</pre>
 */
public final class Trials extends Generator<Trial> {
  /** An edit reshuffles the schedule, so one that loses the failure gets more seeds. */
  private static final int MORE_SEEDS = 6;

  /** A failure that no edit keeps may still have a smaller form that looks quite different. */
  private static final int MOST_FRESH_DRAWS = 1_000;

  /** Few deploy more voters. */
  static final int QUORUM_NODES = 9;

  private static final ScheduleGenerator SCHEDULES = new ScheduleGenerator();

  /** Who starts. */
  public enum Starting {
    ANY("random starters"),
    ALL("all nodes start before any delivery"),
    /** One node in each trial. */
    EACH("one random starter");

    private final String words;

    Starting(String words) {
      this.words = words;
    }
  }

  private record Ids(String words, Function<Trial, List<Long>> of) {}

  private final Algorithm<?, ?> algorithm;
  private final Spec spec;
  private TopologyGenerator topologies;
  private Faults faults;
  private Starting starting;

  // The parts that the user has fixed. They replace what is drawn, and outlast edits.
  private @Nullable Ids fixedIds;
  private Schedule.@Nullable Kind fixedSchedule;
  private @Nullable Starters fixedStarters;

  private Trials(
      Algorithm<?, ?> algorithm, TopologyGenerator topologies, Faults faults, Starting starting) {
    this.algorithm = algorithm;
    this.topologies = topologies;
    this.faults = faults;
    this.starting = starting;
    spec = algorithm.spec();
  }

  public static Trials of(Algorithm<?, ?> algorithm) {
    Spec spec = algorithm.spec();
    return new Trials(
        algorithm,
        TopologyGenerator.of(StandardNetworks.kind(spec), defaultMaxNodes(spec)),
        Faults.survivedBy(spec),
        spec.rounds() ? Starting.ALL : Starting.ANY);
  }

  private Trials changed(Consumer<Trials> change) {
    Trials copy = new Trials(algorithm, topologies, faults, starting);
    copy.fixedIds = fixedIds;
    copy.fixedSchedule = fixedSchedule;
    copy.fixedStarters = fixedStarters;
    change.accept(copy);
    return copy;
  }

  /** Sizes at which a thousand trials take seconds. */
  private static int defaultMaxNodes(Spec spec) {
    if (spec.quorum() && spec.networks() != Networks.HIVE) {
      return QUORUM_NODES;
    }
    return switch (spec.networks()) {
      case ONE_WAY_RING, RING -> 100;
      case HIVE -> 270;
      case COMPLETE -> 16;
      case CONNECTED, ANY -> 32;
    };
  }

  /** Random networks of the algorithm's kind, up to this size. */
  public Trials maxNodes(int nodes) {
    return on(StandardNetworks.kind(spec), nodes);
  }

  /** Random networks of a kind that the algorithm accepts, up to this size. */
  public Trials on(Networks networks, int maxNodes) {
    return changed(copy -> copy.topologies = TopologyGenerator.of(networks, maxNodes));
  }

  /** This network only. */
  public Trials on(Topology topology) {
    return on(topology.name(), List.of(topology));
  }

  /**
   * Those of these networks that the algorithm accepts.
   *
   * @param name what to call them in a report
   * @throws InvalidInputException if it accepts none
   */
  public Trials on(String name, List<Topology> networks) {
    List<Topology> accepted = networks.stream().filter(spec.networks()::accepts).toList();
    String phrase = spec.networks().phrase();
    if (accepted.isEmpty()) {
      throw new InvalidInputException(
          spec.name() + " needs " + phrase + ", and " + name + " is not one");
    }
    String words =
        accepted.size() < networks.size() ? name + " (each that is " + phrase + ")" : name;
    return changed(copy -> copy.topologies = Family.of(words, accepted));
  }

  public Trials faults(Faults allowed) {
    if (allowed.isAsked(Fault.RECOVERY) && allowed.most(Fault.CRASH) == 0) {
      throw new InvalidInputException("only a crashed node can recover: give --crashes as well");
    }
    return changed(copy -> copy.faults = allowed);
  }

  public Trials starting(Starting who) {
    if (spec.rounds() && who == Starting.EACH) {
      throw new InvalidInputException(spec.name() + " runs in rounds, so all nodes start");
    }
    Trials drawn = changed(copy -> copy.fixedStarters = null);
    drawn.starting = spec.rounds() ? Starting.ALL : who;
    return drawn;
  }

  /** Exactly these nodes start, so every network must have them. */
  public Trials starting(List<Integer> nodes) {
    return changed(copy -> copy.fixedStarters = Starters.of(nodes));
  }

  /** Only shuffles of 0 to N-1, for an election that relies on that. */
  public Trials consecutiveIds() {
    Ids ids = new Ids("shuffles of the ids 0 to N-1", trial -> IdGenerator.fromZero(trial.ids()));
    return changed(copy -> copy.fixedIds = ids);
  }

  /** Only these orders of ids. */
  public Trials ids(IdOrders orders) {
    Ids ids = new Ids(orders.describe(), trial -> pickedBySeed(orders, trial));
    return changed(copy -> copy.fixedIds = ids);
  }

  private static List<Long> pickedBySeed(IdOrders orders, Trial trial) {
    Indexed<long[]> all = orders.orders(trial.topology().nodes(), false);
    long index = Math.floorMod(trial.schedule().seed(), all.size());
    return LongStream.of(all.get(index)).boxed().toList();
  }

  /** Only this kind of schedule. */
  public Trials schedules(Schedule.Kind kind) {
    return changed(copy -> copy.fixedSchedule = kind);
  }

  TopologyGenerator topologies() {
    return topologies;
  }

  Faults allowedFaults() {
    return faults;
  }

  /** Differs whenever the same seed might give other trials or results. */
  Map<String, String> identity() {
    return Map.of(
        "the algorithm's code",
        Fingerprint.of(algorithm),
        "the topology",
        topologies.identity(),
        "the faults",
        String.valueOf(faults.insisted()));
  }

  /** What the trials are drawn from, in words. */
  public String describe() {
    List<String> parts = new ArrayList<>();
    parts.add(spec.name() + " on " + topologies.words);
    if (fixedIds == null && fixedSchedule == null) {
      parts.add("random ids and schedules");
    } else {
      parts.add(fixedIds == null ? "random ids" : fixedIds.words());
      parts.add(
          (fixedSchedule == null ? "random" : "only " + fixedSchedule.label()) + " schedules");
    }
    String drawn =
        starting == Starting.ALL ? starting.words : Scopes.starters(spec, starting.words);
    parts.add(fixedStarters == null ? drawn : Scopes.starters(spec, fixedStarters));
    parts.addAll(faults.describe(algorithm));
    return String.join("; ", parts);
  }

  @Override
  Trial draw(Random random) {
    Topology topology = topologies.draw(random);
    // Under three nodes a majority is all of them, so a few such tries are enough.
    for (int again = 0; again < 2 && spec.quorum() && topology.nodes() < 3; again++) {
      topology = topologies.draw(random);
    }
    return draw(random, topology);
  }

  private Trial draw(Random random, Topology topology) {
    Conditions conditions = startableFaults(random, topology);
    StarterGenerator who = new StarterGenerator(ableToStart(topology, conditions.damage()));
    Starters starters =
        switch (starting) {
          case ANY -> who.draw(random);
          case ALL -> Starters.ALL;
          case EACH -> who.some(random, 1);
        };
    List<Long> ids = new IdGenerator(topology.nodes()).draw(random);
    Trial trial =
        new Trial(
            algorithm, topology, ids, conditions.with(starters), SCHEDULES.draw(random), false);
    return withFixedParts(
        trial.with(
            SpareLinks.forSeededChanges(trial.configuration(), random.nextLong()).topology()));
  }

  private Conditions startableFaults(Random random, Topology topology) {
    Starters starters = Objects.requireNonNullElse(fixedStarters, Starters.ANY);
    return Stream.generate(() -> new FaultGenerator(faults, topology).draw(random))
        .limit(MOST_FRESH_DRAWS)
        .filter(conditions -> canStart(topology, conditions.with(starters)))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "the starters must be nodes of " + topology.name() + " that have not failed"));
  }

  private static List<Integer> ableToStart(Topology topology, Damage damage) {
    return IntStream.range(0, topology.nodes())
        .filter(node -> !damage.failed().contains(node))
        .filter(node -> !damage.crashed().contains(node) && !damage.absent().contains(node))
        .boxed()
        .toList();
  }

  @Override
  Stream<Trial> edits(Trial trial) {
    Supplier<Stream<Trial>> plain = () -> Stream.concat(calmer(trial), smaller(trial));
    Stream<Trial> reseeded =
        IntStream.rangeClosed(1, MORE_SEEDS)
            .boxed()
            .flatMap(more -> plain.get().map(edit -> reseed(edit, more)));
    Stream<Trial> lowerIds =
        new IdGenerator(trial.ids().size()).edits(trial.ids()).map(trial::with);
    return Stream.of(plain.get(), reseeded, fresh(trial), lowerIds)
        .flatMap(Function.identity())
        .map(this::withFixedParts)
        .filter(edit -> canStart(edit.topology(), edit.conditions()));
  }

  private Stream<Trial> calmer(Trial trial) {
    Conditions conditions = trial.conditions();
    Stream<Conditions> fewerStarters =
        starting == Starting.ANY
            ? starters(trial).edits(conditions.starters()).map(conditions::with)
            : Stream.empty();
    Stream<Conditions> fewerFaults = new FaultGenerator(faults, trial.topology()).edits(conditions);
    return Stream.concat(
        SCHEDULES.edits(trial.schedule()).map(trial::with),
        Stream.concat(fewerFaults, fewerStarters).map(trial::with));
  }

  private Stream<Trial> smaller(Trial trial) {
    return topologies.cuts(trial.topology()).map(trial::after);
  }

  private Stream<Trial> fresh(Trial trial) {
    int fewer = trial.topology().nodes() - 1;
    if (fewer < topologies.fewestNodes) {
      return Stream.empty();
    }
    Random random = new Random(trial.schedule().seed());
    return Stream.generate(() -> draw(random, topologies.draw(random, fewer)))
        .limit(Math.min(MOST_FRESH_DRAWS, 25L * fewer * fewer));
  }

  private static Trial reseed(Trial trial, int more) {
    return trial.with(new Schedule(trial.schedule().kind(), trial.schedule().seed() + more));
  }

  private static boolean canStart(Topology topology, Conditions conditions) {
    List<Integer> able = ableToStart(topology, conditions.damage());
    return !able.isEmpty() && Set.copyOf(able).containsAll(conditions.starters().nodes());
  }

  private static StarterGenerator starters(Trial trial) {
    return new StarterGenerator(ableToStart(trial.topology(), trial.conditions().damage()));
  }

  @Override
  ShrinkingDistance complexity(Trial trial) {
    return topologies
        .complexity(trial.topology())
        .append(new FaultGenerator(faults, trial.topology()).complexity(trial.conditions()))
        .append(SCHEDULES.complexity(trial.schedule()))
        .append(starters(trial).complexity(trial.conditions().starters()))
        .append(new IdGenerator(trial.ids().size()).complexity(trial.ids()));
  }

  private Trial withFixedParts(Trial trial) {
    return new Trial(
        algorithm,
        trial.topology(),
        fixedIds == null ? trial.ids() : fixedIds.of().apply(trial),
        fixedStarters == null ? trial.conditions() : trial.conditions().with(fixedStarters),
        fixedSchedule == null
            ? trial.schedule()
            : new Schedule(fixedSchedule, trial.schedule().seed()),
        faults.cutsHeal());
  }
}
