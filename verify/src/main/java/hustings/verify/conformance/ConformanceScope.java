package hustings.verify.conformance;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Selection;
import hustings.model.topology.Topology;
import hustings.verify.scope.CostModel;
import hustings.verify.scope.Plan;
import hustings.verify.scope.Planner;
import hustings.verify.scope.QuorumPlanner;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.Sweep;

/**
 * How far {@code conform} and {@code vectors} go: listing a node's histories costs more than a
 * search.
 */
public record ConformanceScope(boolean networksGiven) implements CostModel {
  private static final int MOST_NODES_IN_ALL_ORDERS = 4;
  private static final int MOST_NODES_IN_SEVERAL_ORDERS = 50;

  /** The faults that the reference survives are tried on given networks and ids too. */
  public static Plan plan(Algorithm<?, ?> reference, ScopeOptions options) {
    if (reference.spec().quorum()) {
      return new QuorumPlanner(reference, options).planHistories();
    }
    boolean asked =
        options.faultsGiven()
            || !options.each().isEmpty()
            || !options.conditions().with(Selection.USUAL).equals(Conditions.DEFAULT);
    return new Planner(
            reference,
            reference.spec().networks(),
            options,
            new ConformanceScope(options.networks() != null))
        .plan(!asked);
  }

  @Override
  public Estimate estimate(Sweep hardest, boolean required) {
    Configuration first = hardest.get(0);
    int nodes = first.nodes();
    Networks kind = first.spec().networks();
    Conditions conditions = first.conditions();
    boolean plain =
        conditions.fifo()
            && conditions.budget().isSpent()
            && conditions.damage().equals(Damage.NONE);
    boolean small =
        networksGiven
            || kind == Networks.HIVE
            || nodes <= (kind == Networks.ONE_WAY_RING ? 4 : 3) - (plain ? 0 : 1);
    long mostOrders = nodes <= MOST_NODES_IN_ALL_ORDERS ? Long.MAX_VALUE : sampledOrders(nodes);
    return sweep -> small && sweep.mostOrders() <= mostOrders;
  }

  @Override
  public boolean requires(Topology network) {
    return network.nodes() <= 3;
  }

  @Override
  public int sampledOrders(int nodes) {
    return nodes <= MOST_NODES_IN_SEVERAL_ORDERS ? 4 : 1;
  }
}
