package hustings.cli.campaign;

import hustings.cli.FaultOptions;
import hustings.cli.Subject;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.properties.Faults;
import hustings.properties.Trials;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.NetworkList;
import hustings.verify.simulate.Schedule;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say what a campaign draws from. */
final class TrialOptions {
  /** Each input to a program replays that node's earlier ones, so its networks are smaller. */
  private static final int PROGRAM_NODES = 12;

  private static final int PROGRAM_HIVE_NODES = 72;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--max-nodes",
      paramLabel = "N",
      description =
          "The largest network. Default: 100 for rings, 270 for hives, 16 for complete graphs, 32 for others; for a program, 72 for hives and otherwise 12.")
  private @Nullable Integer maxNodes;

  @Option(
      names = "--topology",
      paramLabel = "NET",
      description =
          "Keep to one network, a range such as hive:1..3, or a file. Default: random networks that suit the algorithm.")
  private @Nullable String topology;

  @Option(
      names = "--ids",
      paramLabel = "IDS",
      description =
          "random (default); consecutive: shuffles of 0 to N-1; or as in check, such as descending.")
  private String ids = "random";

  @Option(
      names = "--starters",
      paramLabel = "WHO",
      description = "any (default), all, each (one node in each try), or node indexes from 0.")
  private String starters = "any";

  @Option(
      names = "--schedule",
      paramLabel = "ORDER",
      description = "Keep to lockstep, random or skewed. Default: all three.")
  private Schedule.@Nullable Kind schedule;

  @Mixin private DamageOptions damageOptions;
  @Mixin private FaultOptions faultOptions;

  Trials trials(Subject subject) {
    List<Topology> given = givenNetworks();
    Trials trials =
        withIds(onNetworks(subject.algorithm(), given), given)
            .faults(damageOptions.addTo(faults(subject), given));
    trials =
        switch (starters.toLowerCase(Locale.ROOT)) {
          case "any" -> trials.starting(Trials.Starting.ANY);
          case "all" -> trials.starting(Trials.Starting.ALL);
          case "each" -> trials.starting(Trials.Starting.EACH);
          default -> trials.starting(DamageOptions.nodes("--starters", starters, given));
        };
    return schedule == null ? trials : trials.schedules(schedule);
  }

  /** A configuration of the kind that a program will meet. */
  Configuration sample(Algorithm<?, ?> program) {
    List<Topology> given = givenNetworks();
    return withIds(onNetworks(program, given), given)
        .faults(Faults.none())
        .generator(1)
        .next(new Random(1))
        .value()
        .configuration();
  }

  private List<Topology> givenNetworks() {
    return topology == null ? List.of() : NetworkList.parse(topology).topologies();
  }

  private Trials withIds(Trials trials, List<Topology> given) {
    return switch (ids.toLowerCase(Locale.ROOT)) {
      case "random", "all" -> trials;
      case "consecutive" -> trials.consecutiveIds();
      default -> {
        IdOrders orders = IdOrders.parse(ids);
        if (orders.nodes().isPresent()) {
          DamageOptions.requireOneNetwork("--ids", ids, given);
        }
        yield trials.ids(orders);
      }
    };
  }

  private Trials onNetworks(Algorithm<?, ?> algorithm, List<Topology> given) {
    Trials trials = Trials.of(algorithm);
    if (topology != null) {
      return onGiven(trials, topology, given);
    }
    if (!(algorithm instanceof ProgramAlgorithm program)) {
      return maxNodes == null ? trials : trials.maxNodes(maxNodes);
    }
    Networks networks = program.usualNetworks();
    int usual = networks == Networks.HIVE ? PROGRAM_HIVE_NODES : PROGRAM_NODES;
    return trials.on(networks, maxNodes == null ? usual : maxNodes);
  }

  private Trials onGiven(Trials trials, String name, List<Topology> all) {
    int most = maxNodes == null ? Integer.MAX_VALUE : maxNodes;
    List<Topology> small = all.stream().filter(network -> network.nodes() <= most).toList();
    if (small.isEmpty()) {
      throw new InvalidInputException(name + " has more nodes than --max-nodes " + most);
    }
    return trials.on(small.size() < all.size() ? name + " up to " + most + " nodes" : name, small);
  }

  private Faults faults(Subject subject) {
    Conditions given = faultOptions.conditions(Starters.ANY, Damage.NONE);
    Budget budget = given.budget();
    Faults faults = Faults.survivedBy(subject.algorithm().spec());
    faults = override(faults, "--links", Fault.REORDERING, given.fifo() ? 0 : 1);
    for (Fault kind : Fault.COUNTED) {
      faults = override(faults, "--" + kind.plural(), kind, budget.get(kind));
    }
    return (given.earlyTimeouts() ? faults.earlyTimeouts() : faults).beats(given.beats());
  }

  private Faults override(Faults faults, String option, Fault fault, int count) {
    return isGiven(option) ? faults.upTo(count, fault) : faults;
  }

  private boolean isGiven(String option) {
    return command.commandLine().getParseResult().hasMatchedOption(option);
  }
}
