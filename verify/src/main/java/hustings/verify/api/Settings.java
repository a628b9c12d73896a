package hustings.verify.api;

import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Starters;
import hustings.verify.Limits;
import hustings.verify.StuckException;
import hustings.verify.Watchdog;
import hustings.verify.auto.Engines;
import hustings.verify.program.Program;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.ScopeOptions;
import java.time.Duration;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link Election} has been told, and the scopes that follow. Only a fresh copy is ever
 * changed. Null leaves a choice to the command, since each has its own defaults.
 */
final class Settings {

  @Nullable Spec like;
  @Nullable Winner winner;
  @Nullable NetworkList networks;
  @Nullable IdOrders ids;
  @Nullable Conditions conditions;
  @Nullable Starters starters;
  boolean faultsGiven;
  Engines engine = Engines.AUTO;
  long maxStates = Long.MAX_VALUE;
  @Nullable Duration timeout;
  @Nullable Duration replyTimeout;

  Settings copy() {
    Settings copy = new Settings();
    copy.like = like;
    copy.winner = winner;
    copy.networks = networks;
    copy.ids = ids;
    copy.conditions = conditions;
    copy.starters = starters;
    copy.faultsGiven = faultsGiven;
    copy.engine = engine;
    copy.maxStates = maxStates;
    copy.timeout = timeout;
    copy.replyTimeout = replyTimeout;
    return copy;
  }

  ScopeOptions scope(Starters usualStarters) {
    return new ScopeOptions(networks, ids, conditions(usualStarters), Set.of(), faultsGiven);
  }

  Conditions conditions(Starters usualStarters) {
    return (conditions == null ? Conditions.DEFAULT : conditions)
        .with(starters == null ? usualStarters : starters);
  }

  Program program(String command) {
    return Program.of(command, replyTimeout == null ? Program.PATIENCE : replyTimeout);
  }

  /** Does work that calls an algorithm, which may never return. */
  <T> T watched(Supplier<T> work, Function<StuckException, T> ifStuck) {
    try {
      return Watchdog.run(limits().deadline(), replyTimeout, work);
    } catch (StuckException e) {
      return ifStuck.apply(e);
    }
  }

  Limits limits() {
    Limits limits = Limits.none().withMaxStates(maxStates);
    return timeout == null ? limits : limits.withTimeout(timeout);
  }
}
