package hustings.verify.program;

import static java.util.stream.Collectors.joining;

import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tries a program on networks larger than can be checked, where a wasteful election can no longer
 * hide in the bound's slack, and ids have two digits. It does so once, however many configurations
 * ask.
 */
final class LargerNetworks {
  private @Nullable Result failure;
  private @Nullable String note;

  /** The result of a configuration that holds, unless a run fails on a larger network. */
  synchronized Result after(Result holds, Configuration checked, Limits limits) {
    if (failure == null && note == null) {
      attempt(checked, limits);
    }
    return failure == null ? holds.withNote(String.valueOf(note)) : failure;
  }

  private void attempt(Configuration checked, Limits limits) {
    List<Topology> topologies =
        topologies(checked).filter(topology -> topology.nodes() > checked.nodes()).toList();
    for (Topology topology : topologies) {
      for (Configuration configuration : configurations(checked, topology)) {
        Run run = ProgramChecks.simulator(configuration, limits).run();
        Trace trace = run.trace();
        if (trace != null) {
          failure =
              Result.violated(Run.ENGINE, trace)
                  .withNote("--like also tries a program in sampled runs on larger networks");
        } else if (run.verdict() != Verdict.PASSED) {
          String reason = "a sampled run on " + topology.name() + ": " + run.reason();
          failure = Result.inconclusive(Run.ENGINE, checked, reason);
        }
        if (failure != null) {
          return;
        }
      }
    }
    note =
        "the message bound was kept in sampled runs, which is no proof"
            + (topologies.isEmpty() ? "" : "; also on ")
            + topologies.stream().map(Topology::name).collect(joining(", "));
  }

  private static Stream<Topology> topologies(Configuration checked) {
    return switch (checked.spec().networks()) {
      case HIVE -> {
        Lattice.Shape shape = checked.topology().lattice().orElseThrow().shape();
        yield Stream.of(2, 3).map(size -> Topologies.lattice(shape, size));
      }
      case COMPLETE -> Stream.of(4, 12).map(Topologies::complete);
      default -> Stream.of(4, 8, 16, 32).map(Topologies::ring);
    };
  }

  /** One starter, where most bounds are tightest; and all, with ids in the two extreme orders. */
  private static List<Configuration> configurations(Configuration checked, Topology topology) {
    boolean fromZero =
        IntStream.range(0, checked.nodes()).allMatch(id -> checked.nodeWithId(id) >= 0);
    long least = fromZero ? 0 : 1;
    int nodes = topology.nodes();
    long[] up = LongStream.range(0, nodes).map(node -> least + node).toArray();
    long[] down = LongStream.range(0, nodes).map(node -> least + nodes - 1 - node).toArray();
    Conditions all = Conditions.DEFAULT.with(Starters.ALL);
    List<Configuration> configurations = new ArrayList<>();
    if (!checked.spec().rounds() && checked.conditions().starters().mode() != Starters.Mode.ALL) {
      Conditions one = Conditions.DEFAULT.with(Starters.of(List.of(0)));
      configurations.add(new Configuration(checked.algorithm(), topology, up, one));
    }
    // On a hive, a run in which all start costs ten times as much, and the ids do not matter.
    if (configurations.isEmpty() || checked.spec().networks() != Networks.HIVE) {
      configurations.add(new Configuration(checked.algorithm(), topology, up, all));
      configurations.add(new Configuration(checked.algorithm(), topology, down, all));
    }
    return configurations;
  }
}
