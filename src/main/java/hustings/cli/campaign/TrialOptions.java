package hustings.cli.campaign;

import hustings.cli.FaultOptions;
import hustings.cli.Subject;
import hustings.cli.TopologyArgument;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.properties.Faults;
import hustings.properties.Trials;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options that say what a campaign draws from. */
final class TrialOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--max-nodes",
      paramLabel = "N",
      description =
          "The largest network. Default: 64 for rings, 100 for hives, 16 for complete graphs, 32 for others.")
  private @Nullable Integer maxNodes;

  @Option(
      names = "--topology",
      paramLabel = "NET",
      description =
          "Keep to one network, a range such as hive:1..3, or a file. Default: random networks that suit the algorithm.")
  private @Nullable String topology;

  @Option(
      names = "--starters",
      paramLabel = "WHO",
      description = "any (default), all, or each (one node in each try).")
  private Trials.Starting starters = Trials.Starting.ANY;

  @Mixin private FaultOptions faultOptions;

  Trials trials(Subject subject) {
    Trials trials = Trials.of(subject.algorithm()).starting(starters).faults(faults(subject));
    if (topology != null) {
      return onGiven(trials, topology);
    }
    return maxNodes == null ? trials : trials.maxNodes(maxNodes);
  }

  private Trials onGiven(Trials trials, String name) {
    List<Topology> all = TopologyArgument.resolve(name);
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
    faults = override(faults, "--losses", Fault.LOSS, budget.losses());
    faults = override(faults, "--duplicates", Fault.DUPLICATE, budget.duplicates());
    faults = override(faults, "--crashes", Fault.CRASH, budget.crashes());
    faults = override(faults, "--recoveries", Fault.RECOVERY, budget.recoveries());
    faults = override(faults, "--changes", Fault.CHANGE, budget.changes());
    return given.earlyTimeouts() ? faults.earlyTimeouts() : faults;
  }

  private Faults override(Faults faults, String option, Fault fault, int count) {
    return command.commandLine().getParseResult().hasMatchedOption(option)
        ? faults.upTo(count, fault)
        : faults;
  }
}
