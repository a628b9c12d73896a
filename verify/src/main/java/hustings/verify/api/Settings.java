package hustings.verify.api;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.auto.Engines;
import hustings.verify.oracle.Plan;
import hustings.verify.program.Program;
import hustings.verify.sweep.IdOrders;
import hustings.verify.sweep.Sweep;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Election} has been told, and the scopes that follow. Only a fresh copy is ever
 * changed. Null leaves a choice to the command, since each has its own defaults.
 */
final class Settings {
  record Networks(String name, List<Topology> topologies) {}

  @Nullable Spec like;
  @Nullable Winner winner;
  @Nullable Networks networks;
  @Nullable IdOrders ids;
  @Nullable Conditions conditions;
  @Nullable Starters starters;
  Engines engine = Engines.AUTO;
  long maxStates = Long.MAX_VALUE;
  @Nullable Duration timeout;
  Duration replyTimeout = Program.PATIENCE;

  Settings copy() {
    Settings copy = new Settings();
    copy.like = like;
    copy.winner = winner;
    copy.networks = networks;
    copy.ids = ids;
    copy.conditions = conditions;
    copy.starters = starters;
    copy.engine = engine;
    copy.maxStates = maxStates;
    copy.timeout = timeout;
    copy.replyTimeout = replyTimeout;
    return copy;
  }

  Plan plan(Algorithm<?, ?> reference) {
    IdOrders orders = ids == null ? Plan.AWKWARD_IDS : ids;
    if (conditions != null
        || starters != null
        || (networks == null && orders.nodes().isPresent())) {
      return Plan.of(sweep(reference, Starters.ANY, orders));
    }
    return networks == null
        ? Plan.standard(reference, orders)
        : Plan.on(reference, networks.name(), networks.topologies(), orders);
  }

  Sweep sweep(Algorithm<?, ?> subject, Starters usualStarters, IdOrders usualIds) {
    if (networks == null) {
      throw new InvalidInputException("name the network first, as in on(\"ring:4\")");
    }
    return new Sweep(
        subject,
        networks.name(),
        networks.topologies(),
        ids == null ? usualIds : ids,
        conditions(usualStarters),
        Set.of());
  }

  Conditions conditions(Starters usualStarters) {
    return (conditions == null ? Conditions.DEFAULT : conditions)
        .with(starters == null ? usualStarters : starters);
  }

  Limits limits() {
    Limits limits = Limits.none().withMaxStates(maxStates);
    return timeout == null ? limits : limits.withTimeout(timeout);
  }
}
