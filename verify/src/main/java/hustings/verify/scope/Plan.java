package hustings.verify.scope;

import hustings.model.network.Configuration;
import hustings.verify.Result;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * The configurations that a command covers, simplest first.
 *
 * @param scope the stages in words
 * @param stages to be covered whole
 * @param samples beyond the scope: these only get a few runs
 */
public record Plan(String scope, List<Stage> stages, List<Sweep> samples) {
  /**
   * One part of the scope.
   *
   * @param proved a proof is much the quicker way to cover it
   * @param results one for each configuration, if planning has already given them
   */
  public record Stage(Sweep sweep, boolean proved, List<Result> results) {
    Stage(Sweep sweep, boolean proved) {
      this(sweep, proved, List.of());
    }
  }

  /** Exactly one sweep. */
  public static Plan of(Sweep sweep) {
    return new Plan(sweep.scope(), List.of(new Stage(sweep, false)), List.of());
  }

  public List<Sweep> sweeps() {
    return stages.stream().map(Stage::sweep).toList();
  }

  /** The configurations of some sweeps, made as they are needed. */
  public static Iterable<Configuration> configurations(List<Sweep> sweeps) {
    long size = sweeps.stream().mapToLong(Sweep::size).sum();
    return () ->
        LongStream.range(0, size).mapToObj(index -> configuration(sweeps, index)).iterator();
  }

  /** A configuration of some sweeps, which are numbered through. */
  public static Configuration configuration(List<Sweep> sweeps, long index) {
    long rest = index;
    int sweep = 0;
    while (rest >= sweeps.get(sweep).size()) {
      rest -= sweeps.get(sweep++).size();
    }
    return sweeps.get(sweep).get(rest);
  }

  /** The sampled networks in words. */
  public String sampledNetworks() {
    Map<String, Integer> networks = new LinkedHashMap<>();
    samples.stream()
        .map(sweep -> sweep.get(0).topology())
        .forEach(network -> networks.put(network.name(), network.nodes()));
    return networks.size() <= 3
        ? String.join(", ", networks.keySet())
        : networks.size()
            + " networks of "
            + Collections.min(networks.values())
            + " to "
            + Collections.max(networks.values())
            + " nodes";
  }
}
