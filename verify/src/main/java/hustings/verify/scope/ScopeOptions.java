package hustings.verify.scope;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said of the scope. A {@link Plan} fills in the rest.
 *
 * @param faultsGiven some option set the links, the timeouts, a budget or damage, if only to its
 *     default
 */
public record ScopeOptions(
    @Nullable NetworkList networks,
    @Nullable IdOrders ids,
    Conditions conditions,
    Set<Sweep.Each> each,
    boolean faultsGiven) {
  public static final ScopeOptions NONE =
      new ScopeOptions(null, null, Conditions.DEFAULT, Set.of(), false);

  /** Just what was asked for, with one usual network and one id order where nothing was. */
  public Sweep sweep(Algorithm<?, ?> algorithm) {
    IdOrders orders = ids == null ? AwkwardIds.ONE : ids;
    return faults()
        .sweep(
            algorithm,
            networks == null ? StandardNetworks.usual(algorithm, orders.nodes()) : networks,
            orders);
  }

  public ScopeOptions with(@Nullable IdOrders other) {
    return new ScopeOptions(networks, other, conditions, each, faultsGiven);
  }

  FaultModel faults() {
    return new FaultModel(conditions, each);
  }

  /** The networks, unless they are left to grow from the smallest. */
  @Nullable NetworkList fixedNetworks(Algorithm<?, ?> algorithm, Networks kind) {
    OptionalInt nodes = ids == null ? OptionalInt.empty() : ids.nodes();
    if (networks != null) {
      return networks;
    } else if (!conditions.damage().equals(Damage.NONE)
        || !conditions.starters().nodes().isEmpty()) {
      // An index means a place in one network.
      return StandardNetworks.usual(algorithm, nodes);
    }
    return nodes.isEmpty() ? null : StandardNetworks.withNodes(algorithm, kind, nodes.getAsInt());
  }
}
