package hustings.verify.elections;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import hustings.verify.explore.Explorer;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Sweep;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.LongStream;

/** Exhaustive checks in few words. */
final class Checks {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  private Checks() {}

  static Conditions faults(int crashes, int recoveries, int changes) {
    return Conditions.DEFAULT.with(
        Budget.of(Fault.CRASH, crashes)
            .with(Fault.RECOVERY, recoveries)
            .with(Fault.CHANGE, changes));
  }

  /** Every id order on the networks. Over all graphs, one order stands for all. */
  static List<Configuration> sweep(
      Algorithm<?, ?> algorithm, String networks, Conditions conditions, Sweep.Each... each) {
    IdOrders ids = IdOrders.parse(networks.startsWith("all-graphs") ? "ascending" : "all");
    Sweep sweep =
        new Sweep(
            algorithm, networks, TopologySpecs.parse(networks), ids, conditions, Set.of(each));
    return LongStream.range(0, sweep.size()).mapToObj(sweep::get).toList();
  }

  static Configuration one(
      Algorithm<?, ?> algorithm, String network, Conditions conditions, long... ids) {
    return new Configuration(algorithm, TopologySpecs.parse(network).get(0), ids, conditions);
  }

  /** Returns how many states were explored in all. */
  static long assertHolds(List<Configuration> configurations) {
    assertThat(configurations).isNotEmpty();
    long states = 0;
    for (Configuration configuration : configurations) {
      Result result = new Explorer().check(configuration, LIMITS);
      assertThat(result.verdict())
          .as("%s: %s", result.scope(), result.violation())
          .isEqualTo(Verdict.HOLDS);
      states += result.figure("states");
    }
    return states;
  }

  /** The first counterexample, which must break the given property. */
  static Trace assertBreaks(Property property, List<Configuration> configurations) {
    Trace trace =
        configurations.stream()
            .map(configuration -> new Explorer().check(configuration, LIMITS).trace())
            .filter(Objects::nonNull)
            .findFirst()
            .orElseThrow(() -> new AssertionError("no violation was found"));
    assertThat(trace.violation().property())
        .as("%s", trace.violation())
        .hasToString(property.label());
    return trace;
  }

  /** With no options. It may meet another property first, on a smaller network. */
  static void assertPlainCheckBreaks(Algorithm<?, ?> wrong) {
    assertThat(Election.of(wrong).check().verdict()).isEqualTo(Verdict.VIOLATED);
  }
}
