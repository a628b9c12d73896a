package hustings.cli.campaign;

import static hustings.cli.NetworkOptions.isEach;

import hustings.model.InvalidInputException;
import hustings.model.network.Damage;
import hustings.model.topology.Topology;
import hustings.properties.Faults;
import hustings.verify.scope.NodeArgument;
import hustings.verify.scope.Numbers;
import hustings.verify.scope.Sweep.Each;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say what is wrong before each try of a campaign. */
final class DamageOptions {
  @Option(
      names = "--failed",
      paramLabel = "NODE",
      description = "The old leader in every try: an index, a name, or each (a random node).")
  private @Nullable String failed;

  @Option(
      names = "--crashed",
      paramLabel = "NODE",
      description = "A node that crashed before every try: an index, a name, or each.")
  private @Nullable String crashed;

  @Option(
      names = "--down",
      paramLabel = "LINK",
      description = "A link that is down before every try: an index, or each.")
  private @Nullable String down;

  Faults addTo(Faults faults, List<Topology> given) {
    if (failed == null && crashed == null && down == null) {
      return faults;
    }
    Set<Each> anywhere = EnumSet.noneOf(Each.class);
    Damage fixed =
        new Damage(
            isEach(failed, Each.FAILED, anywhere) ? List.of() : nodes("--failed", failed, given),
            isEach(crashed, Each.CRASHED, anywhere)
                ? List.of()
                : nodes("--crashed", crashed, given),
            List.of(),
            isEach(down, Each.DOWN, anywhere) ? List.of() : links(given));
    return faults.beforehand(fixed, anywhere);
  }

  private List<Integer> links(List<Topology> given) {
    requireOneNetwork("--down", down, given);
    return down == null ? List.of() : Numbers.indexes(down, "--down", "a link's index, or each");
  }

  static List<Integer> nodes(String option, @Nullable String value, List<Topology> given) {
    requireOneNetwork(option, value, given);
    return NodeArgument.resolve(option, value, given);
  }

  /** An index or a list of ids means nothing on networks of changing size. */
  static void requireOneNetwork(String option, @Nullable String value, List<Topology> given) {
    if (value != null && given.size() != 1) {
      throw new InvalidInputException(
          option + " " + value + " is about one network, so give one with --topology");
    }
  }
}
