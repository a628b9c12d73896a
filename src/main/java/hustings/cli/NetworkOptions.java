package hustings.cli;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.NodeArgument;
import hustings.verify.scope.Numbers;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.scope.StandardNetworks;
import hustings.verify.scope.Sweep;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that, with an algorithm, give a configuration or a sweep of them. */
public final class NetworkOptions {
  @Option(
      names = "--topology",
      paramLabel = "NET",
      description =
          "ring:N, hive:T, honeycomb:T, complete:N, path:N, another family, a range such as ring:1..6, or a file. Default: networks that suit the algorithm, from the smallest up; in a run, one small one.")
  private @Nullable String topology;

  @Option(
      names = "--ids",
      paramLabel = "IDS",
      description =
          "A list in node order (3,1,2), ascending, descending, ranks (0 to N-1) or random:SEED; or the sweeps consecutive, all and max-anywhere. Default: awkward ids, in as many orders as are affordable; in a run, random:1.")
  private @Nullable String ids;

  @Option(
      names = "--starters",
      paramLabel = "WHO",
      description = "any, all, each (one at a time), or node indexes from 0.")
  private @Nullable String starters;

  @Option(
      names = "--failed",
      paramLabel = "NODE",
      description = "The old leader, which relays but cannot stand: an index, a name, or each.")
  private @Nullable String failed;

  @Option(
      names = "--crashed",
      paramLabel = "NODE",
      description = "A node that crashed before the election: an index, a name, or each.")
  private @Nullable String crashed;

  @Option(
      names = "--absent",
      paramLabel = "NODE",
      description = "A node that is not there at first, but may join.")
  private @Nullable String absent;

  @Option(
      names = "--down",
      paramLabel = "LINK",
      description = "A link that is down before the election: an index, or each.")
  private @Nullable String down;

  @Mixin private FaultOptions faults;

  /** Everything that the options ask for. */
  public ScopeOptions scope(Algorithm<?, ?> algorithm) {
    return scope(algorithm, Starters.ANY, null);
  }

  private ScopeOptions scope(
      Algorithm<?, ?> algorithm, Starters defaultStarters, @Nullable Topology instead) {
    IdOrders orders = ids == null ? null : IdOrders.parse(ids);
    NetworkList given =
        instead != null
            ? NetworkList.of(instead)
            : topology == null
                ? null
                : new NetworkList(topology, NetworkList.parse(topology).topologies());
    List<Topology> topologies =
        (given == null
                ? StandardNetworks.usual(
                    algorithm, orders == null ? OptionalInt.empty() : orders.nodes())
                : given)
            .topologies();
    Set<Sweep.Each> each = EnumSet.noneOf(Sweep.Each.class);
    Damage damage =
        new Damage(
            isEach(failed, Sweep.Each.FAILED, each)
                ? List.of()
                : NodeArgument.resolve("--failed", failed, topologies),
            isEach(crashed, Sweep.Each.CRASHED, each)
                ? List.of()
                : NodeArgument.resolve("--crashed", crashed, topologies),
            NodeArgument.resolve("--absent", absent, topologies),
            isEach(down, Sweep.Each.DOWN, each) || down == null
                ? List.of()
                : Numbers.indexes(down, "--down", "a link's index, or each"));
    Starters who = defaultStarters;
    if (starters != null && !isEach(starters, Sweep.Each.STARTER, each)) {
      who =
          switch (starters) {
            case "any" -> Starters.ANY;
            case "all" -> Starters.ALL;
            default -> Starters.of(NodeArgument.resolve("--starters", starters, topologies));
          };
    }
    boolean faultsGiven =
        faults.isGiven() || Stream.of(failed, crashed, absent, down).anyMatch(Objects::nonNull);
    return new ScopeOptions(given, orders, faults.conditions(who, damage), each, faultsGiven);
  }

  /**
   * The one configuration, with no spare links added for changes, since a run needs only a few.
   *
   * @param instead a network to use in place of {@code --topology}
   */
  public Configuration exactly(
      Algorithm<?, ?> algorithm, Starters defaultStarters, @Nullable Topology instead) {
    ScopeOptions scope = scope(algorithm, defaultStarters, instead);
    Configuration still =
        only(
            new ScopeOptions(
                    scope.networks(),
                    scope.ids(),
                    scope.conditions().with(Budget.NONE),
                    scope.each(),
                    true)
                .sweep(algorithm));
    return still.with(
        faults.conditions(still.conditions().starters(), still.conditions().damage()));
  }

  private static Configuration only(Sweep sweep) {
    if (sweep.size() > 1) {
      throw new InvalidInputException(
          "this command takes one configuration, and the options give "
              + sweep.size()
              + "; only check takes a sweep");
    }
    return sweep.get(0);
  }

  public boolean hasTopology() {
    return topology != null;
  }

  /** Whether an option's value is {@code each}, in which case its kind joins the set. */
  public static boolean isEach(@Nullable String value, Sweep.Each what, Set<Sweep.Each> each) {
    return "each".equals(value) && each.add(what);
  }
}
