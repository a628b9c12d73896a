package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.properties.Trials.Starting;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.SpareLinks;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/** Draws whole trials from the generators of their parts, and shrinks them part by part. */
final class TrialGenerator extends Generator<Trial> {
  /** An edit reshuffles the schedule, so one that loses the failure gets more seeds. */
  private static final int MORE_SEEDS = 6;

  /** A failure that no edit keeps may still have a smaller form that looks quite different. */
  private static final int MOST_FRESH_DRAWS = 1_000;

  private final Algorithm<?, ?> algorithm;
  private final TopologyGenerator topologies;
  private final Faults faults;
  private final Starting starting;
  private final FixedParts pins;
  private final ScheduleGenerator schedules = new ScheduleGenerator();

  TrialGenerator(
      Algorithm<?, ?> algorithm,
      TopologyGenerator topologies,
      Faults faults,
      Starting starting,
      FixedParts pins) {
    this.algorithm = algorithm;
    this.topologies = topologies;
    this.faults = faults;
    this.starting = starting;
    this.pins = pins;
  }

  @Override
  Trial draw(Random random) {
    return draw(random, topologies.draw(random));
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
        new Trial(algorithm, topology, ids, conditions.with(starters), schedules.draw(random));
    return pins.apply(
        trial.with(
            SpareLinks.forSeededChanges(trial.configuration(), random.nextLong()).topology()));
  }

  private Conditions startableFaults(Random random, Topology topology) {
    Starters starters = Objects.requireNonNullElse(pins.starters(), Starters.ANY);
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
        .map(pins::apply)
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
        schedules.edits(trial.schedule()).map(trial::with),
        Stream.concat(fewerFaults, fewerStarters).map(trial::with));
  }

  private Stream<Trial> smaller(Trial trial) {
    return topologies.cuts(trial.topology()).map(trial::after);
  }

  private Stream<Trial> fresh(Trial trial) {
    int fewer = trial.topology().nodes() - 1;
    if (fewer < topologies.fewestNodes()) {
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
        .append(schedules.complexity(trial.schedule()))
        .append(starters(trial).complexity(trial.conditions().starters()))
        .append(new IdGenerator(trial.ids().size()).complexity(trial.ids()));
  }
}
