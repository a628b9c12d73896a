package hustings.verify.jpf;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.stream.LongStream;

/** Configurations to run under JPF, and what to demand of the results. */
final class Cases {
  static final Limits LIMITS = Limits.none().withThreads(1);

  private Cases() {}

  static Configuration ring(String name, Conditions conditions, long... ids) {
    return ring(Algorithms.named(name), conditions, ids);
  }

  static Configuration ring(Algorithm<?, ?> algorithm, Conditions conditions, long... ids) {
    return new Configuration(algorithm, Topologies.ring(ids.length), ids, conditions);
  }

  static Configuration descending(Algorithm<?, ?> algorithm, Topology network, Conditions given) {
    long[] ids = LongStream.range(0, network.nodes()).map(node -> network.nodes() - node).toArray();
    return new Configuration(algorithm, network, ids, given);
  }

  static Result underJpf(Configuration configuration) {
    return InstalledJpf.engine().check(configuration, LIMITS);
  }

  static Result assertHolds(Result result) {
    assertThat(result.verdict())
        .as("%s: %s", result.scope(), result.reason())
        .isEqualTo(Verdict.HOLDS);
    assertThat(result.figure("jpfStates")).isPositive();
    return result;
  }

  static void assertBreaks(Result result, Property property, String note) {
    assertThat(result.verdict()).as(result.reason()).isEqualTo(Verdict.VIOLATED);
    Trace trace = result.trace();
    Trace replayed = Replay.run(trace.configuration(), trace.events(), trace.loopStart());
    assertThat(replayed.violation().property()).isEqualTo(property);
    assertThat(result.notes()).singleElement().asString().contains(note);
    assertThat(result.figure("jpfInstructions")).isPositive();
  }

  static void assertFoundByJpf(Result result, Property property) {
    assertBreaks(result, property, "JPF's own search found this");
  }

  static void assertInconclusive(Result result, String... reason) {
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains(reason);
  }

  static Jpf jpf(boolean assertions) throws JpfException {
    return InstalledJpf.engine().jpf(LIMITS, assertions);
  }
}
