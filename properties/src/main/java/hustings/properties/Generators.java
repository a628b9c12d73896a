package hustings.properties;

import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.simulate.Schedule;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitrary;

/** The parts of a {@link Trial}, for properties of your own. {@link Trials} puts them together. */
public final class Generators {
  private Generators() {}

  /** Networks of a kind, such as an algorithm's {@code spec().networks()}. */
  public static Arbitrary<Topology> topologies(Networks networks, int maxNodes) {
    return TopologyGenerator.of(networks, maxNodes);
  }

  /** Distinct ids in node order: sparse, below 2^53, and at times zero. */
  public static Arbitrary<List<Long>> ids(int nodes) {
    Topology.requireWithinLimits(nodes, 0);
    return new IdGenerator(nodes);
  }

  /** One node, some, all, or any that the schedule picks. */
  public static Arbitrary<Starters> starters(int nodes) {
    Topology.requireWithinLimits(nodes, 0);
    return new StarterGenerator(IntStream.range(0, nodes).boxed().toList());
  }

  /** Lock-step, random delays, or skewed link speeds. */
  public static Arbitrary<Schedule> schedules() {
    return new ScheduleGenerator();
  }

  /** Link order, fault budgets and prior damage, with any starters. */
  public static Arbitrary<Conditions> faults(Faults faults, Topology topology) {
    return new FaultGenerator(faults, topology);
  }
}
