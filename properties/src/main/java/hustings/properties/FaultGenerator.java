package hustings.properties;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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
    Budget budget =
        random.nextInt(faults.isForQuorum() ? 10 : 4) == 0 ? Budget.NONE : budget(random);
    Conditions drawn =
        faults.isLossyAtTimes() && random.nextInt(3) > 0
            ? faults.lossy(budget)
            : faults.with(unordered, budget);
    drawn = faults.isEarlyAtTimes() && random.nextInt(3) > 0 ? drawn.withEarlyTimeouts() : drawn;
    return drawn.with(damage(random, budget));
  }

  private Budget budget(Random random) {
    Budget budget =
        Budget.of(
            kind ->
                faults.most(kind) > 0 && random.nextInt(faults.isForQuorum() ? 5 : 3) > 0
                    ? 1 + random.nextInt(faults.most(kind))
                    : 0);
    if (!faults.isForQuorum()) {
      return budget;
    }
    // A run that ends with no majority up is owed no leader, and so shows little.
    int spare = (topology.nodes() - 1) / 2;
    int crashes =
        Math.min(budget.get(Fault.CRASH), faults.most(Fault.RECOVERY) + Math.max(1, spare));
    int recoveries =
        Math.min(
            faults.most(Fault.RECOVERY), Math.max(budget.get(Fault.RECOVERY), crashes - spare));
    return (faults.isAsked(Fault.CRASH) ? budget : budget.with(Fault.CRASH, crashes))
        .with(Fault.RECOVERY, recoveries);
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
    if (budget.allows(Fault.CHANGE) && nodes > 1) {
      choices.add(Damage.NONE);
      choices.add(new Damage(List.of(), List.of(), List.of(node), List.of()));
    }
    return choices.get(random.nextInt(choices.size()));
  }

  @Override
  Stream<Conditions> edits(Conditions conditions) {
    Budget budget = conditions.budget();
    Stream<Conditions> fewer =
        Fault.COUNTED.stream()
            .flatMap(
                kind ->
                    halves(2 * budget.get(kind))
                        .map(less -> conditions.with(budget.with(kind, budget.get(kind) - less))));
    return Stream.concat(
        Stream.of(
            conditions.with(Budget.NONE),
            conditions.with(Damage.NONE),
            conditions.with(Links.FIFO),
            conditions.with(conditions.timing().withEarly(false))),
        fewer);
  }

  @Override
  ShrinkingDistance complexity(Conditions conditions) {
    return ShrinkingDistance.of(
        Fault.COUNTED.stream().mapToLong(conditions.budget()::get).sum()
            + (conditions.damage().equals(Damage.NONE) ? 0 : 1)
            + (conditions.links() == Links.FIFO ? 0 : 1)
            + (conditions.earlyTimeouts() ? 1 : 0));
  }
}
