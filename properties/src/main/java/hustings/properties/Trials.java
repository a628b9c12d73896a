package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Fingerprint;
import hustings.verify.Scopes;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Schedule;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCases;
import net.jqwik.api.RandomGenerator;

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
public final class Trials implements Arbitrary<Trial> {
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

  private final Algorithm<?, ?> algorithm;
  private final Spec spec;
  private final TopologyGenerator topologies;
  private final Faults faults;
  private final Starting starting;
  private final FixedParts pins;

  private Trials(
      Algorithm<?, ?> algorithm,
      TopologyGenerator topologies,
      Faults faults,
      Starting starting,
      FixedParts pins) {
    this.pins = pins;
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
        TopologyGenerator.of(spec.networks(), defaultMaxNodes(spec.networks())),
        Faults.survivedBy(spec),
        spec.rounds() ? Starting.ALL : Starting.ANY,
        FixedParts.NONE);
  }

  /** Sizes at which a thousand trials take seconds. */
  private static int defaultMaxNodes(Networks networks) {
    return switch (networks) {
      case ONE_WAY_RING, RING -> 100;
      case HIVE -> 270;
      case COMPLETE -> 16;
      case CONNECTED, ANY -> 32;
    };
  }

  /** Random networks of the algorithm's kind, up to this size. */
  public Trials maxNodes(int nodes) {
    return on(spec.networks(), nodes);
  }

  /** Random networks of a kind that the algorithm accepts, up to this size. */
  public Trials on(Networks networks, int maxNodes) {
    return new Trials(algorithm, TopologyGenerator.of(networks, maxNodes), faults, starting, pins);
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
    return new Trials(algorithm, Family.of(words, accepted), faults, starting, pins);
  }

  public Trials faults(Faults allowed) {
    if (allowed.isAsked(Fault.RECOVERY) && allowed.most(Fault.CRASH) == 0) {
      throw new InvalidInputException("only a crashed node can recover: give --crashes as well");
    }
    return new Trials(algorithm, topologies, allowed, starting, pins);
  }

  public Trials starting(Starting who) {
    if (spec.rounds() && who == Starting.EACH) {
      throw new InvalidInputException(spec.name() + " runs in rounds, so all nodes start");
    }
    return new Trials(
        algorithm,
        topologies,
        faults,
        spec.rounds() ? Starting.ALL : who,
        pins.with((Starters) null));
  }

  /** Exactly these nodes start, so every network must have them. */
  public Trials starting(List<Integer> nodes) {
    return new Trials(algorithm, topologies, faults, starting, pins.with(Starters.of(nodes)));
  }

  /** Only shuffles of 0 to N-1, for an election that relies on that. */
  public Trials consecutiveIds() {
    return new Trials(
        algorithm, topologies, faults, starting, pins.with(FixedParts.Ids.CONSECUTIVE));
  }

  /** Only these orders of ids. */
  public Trials ids(IdOrders orders) {
    return new Trials(
        algorithm, topologies, faults, starting, pins.with(FixedParts.Ids.among(orders)));
  }

  /** Only this kind of schedule. */
  public Trials schedules(Schedule.Kind kind) {
    return new Trials(algorithm, topologies, faults, starting, pins.with(kind));
  }

  TopologyGenerator topologies() {
    return topologies;
  }

  Faults allowedFaults() {
    return faults;
  }

  /** Differs whenever the same seed might give other trials or results. */
  String identity() {
    return describe() + Fingerprint.of(algorithm) + topologies.identity() + faults.insisted();
  }

  /** What the trials are drawn from, in words. */
  public String describe() {
    List<String> parts = new ArrayList<>();
    parts.add(spec.name() + " on " + topologies.describe());
    parts.add(pins.describeIdsAndSchedules());
    Starters listed = pins.starters();
    String drawn =
        starting == Starting.ALL ? starting.words : Scopes.starters(spec, starting.words);
    parts.add(listed == null ? drawn : Scopes.starters(spec, listed));
    parts.addAll(faults.describe(algorithm));
    return String.join("; ", parts);
  }

  @Override
  public RandomGenerator<Trial> generator(int genSize) {
    return new TrialGenerator(algorithm, topologies, faults, starting, pins).generator(genSize);
  }

  @Override
  public EdgeCases<Trial> edgeCases(int maxEdgeCases) {
    return EdgeCases.none();
  }
}
