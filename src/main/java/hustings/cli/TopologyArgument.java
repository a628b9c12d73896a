package hustings.cli;

import hustings.model.topology.Topology;
import hustings.verify.networks.TopologySpecs;
import java.util.List;

/** The value of {@code --topology}. */
public final class TopologyArgument {
  private TopologyArgument() {}

  public static List<Topology> resolve(String value) {
    return TopologySpecs.parse(value);
  }
}
