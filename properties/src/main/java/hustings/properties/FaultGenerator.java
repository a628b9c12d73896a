package hustings.properties;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ShrinkingDistance;

/**
 * Link order, fault budgets and prior damage, for any starters. They shrink towards nothing wrong.
 * The schedule's seed decides when and where a budget is spent.
 */
final class FaultGenerator extends Generator<Conditions> {
  private final Faults faults;
  private final Topology topology;

  FaultGenerator(Faults faults, Topology topology) {
    this.faults = faults;
    this.topology = topology;
  }

  @Override
  Conditions draw(Random random) {
    boolean unordered =
        faults.most(Fault.REORDERING) > 0
            && (faults.isAsked(Fault.REORDERING) || random.nextBoolean());
    // The message bound does not cover duplicates, so many trials must go without.
    Budget budget = random.nextInt(4) == 0 ? Budget.NONE : budget(random);
    return new Conditions(
        Starters.ANY,
        !unordered,
        faults.hasEarlyTimeouts(),
        budget,
        damage(random, budget),
        faults.beats());
  }

  private Budget budget(Random random) {
    List<Integer> counts = new ArrayList<>();
    for (Fault fault : Faults.COUNTED) {
      int most = faults.most(fault);
      counts.add(most > 0 && random.nextInt(3) > 0 ? 1 + random.nextInt(most) : 0);
    }
    return Faults.budget(counts);
  }

  private Damage damage(Random random, Budget budget) {
    PriorDamage asked = faults.beforehand();
    if (asked != null) {
      return asked.draw(random, topology);
    }
    int nodes = topology.nodes();
    int node = random.nextInt(nodes);
    List<Damage> choices = new ArrayList<>(List.of(Damage.NONE));
    boolean prior = faults.most(Fault.PRIOR_DAMAGE) > 0;
    if (prior && !topology.links().isEmpty()) {
      choices.add(Damage.downLink(random.nextInt(topology.links().size())));
    }
    if (prior && nodes > 1) {
      choices.add(Damage.crashedNode(node));
    }
    if (faults.hasFailedLeader() && nodes > 1) {
      choices.add(Damage.failedLeader(node));
    }
    if (budget.changes() > 0 && nodes > 1) {
      choices.add(Damage.NONE);
      choices.add(new Damage(List.of(), List.of(), List.of(node), List.of()));
    }
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  Stream<Conditions> edits(Conditions conditions) {
    List<Integer> counts = Faults.counts(conditions.budget());
    Stream<Conditions> fewer =
        IntStream.range(0, counts.size())
            .boxed()
            .flatMap(
                kind ->
                    halves(2 * counts.get(kind))
                        .map(less -> conditions.with(lessOf(counts, kind, less))));
    return Stream.concat(
        Stream.of(
            conditions.with(Budget.NONE),
            conditions.with(Damage.NONE),
            timing(conditions, true, conditions.earlyTimeouts()),
            timing(conditions, conditions.fifo(), false)),
        fewer);
  }

  private static Budget lessOf(List<Integer> counts, int kind, int less) {
    List<Integer> changed = new ArrayList<>(counts);
    changed.set(kind, counts.get(kind) - less);
    return Faults.budget(changed);
  }

  private static Conditions timing(Conditions old, boolean fifo, boolean early) {
    return new Conditions(old.starters(), fifo, early, old.budget(), old.damage(), old.beats());
  }

  @Override
  ShrinkingDistance complexity(Conditions conditions) {
    return ShrinkingDistance.of(
        Faults.counts(conditions.budget()).stream().mapToLong(Integer::longValue).sum()
            + (conditions.damage().equals(Damage.NONE) ? 0 : 1)
            + (conditions.fifo() ? 0 : 1)
            + (conditions.earlyTimeouts() ? 1 : 0));
  }
}
