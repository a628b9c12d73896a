package hustings.verify.conformance;

import static hustings.verify.conformance.Comparisons.NOBODY;
import static hustings.verify.conformance.Comparisons.check;
import static hustings.verify.conformance.Comparisons.inputs;
import static hustings.verify.conformance.Comparisons.plan;
import static hustings.verify.conformance.Comparisons.wrongWhen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.algorithms.Bully;
import hustings.model.network.Conditions;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A stored difference is judged again, and never trusted. */
class DifferenceTracesTest {
  private static final Algorithm<?, ?> BULLY = new Bully();

  private static ObjectNode stored(Altered.Change change) {
    Report report =
        check(plan(BULLY, "complete:2", "descending", Conditions.DEFAULT), BULLY, change);
    return DifferenceTraces.toJson(report.result().trace(), report.difference());
  }

  private static Violation rejudged(ObjectNode file) {
    return DifferenceTraces.rejudge(file, TraceFile.fromJson(file)).violation();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void itStandsUntilTheAnswerOrTheProgramIsMended(int inputs) {
    Altered.Change wrong =
        (node, given, right) ->
            node.id() == 1 && given.size() == inputs ? Altered.withLeader(right, NOBODY) : right;
    ObjectNode file = stored(wrong);
    Trace plain = TraceFile.fromJson(file);
    assertThat(rejudged(file).nodes()).containsExactly(1);
    assertThat(rejudged(file).property()).isEqualTo(Property.CONFORMANCE);
    assertThat(DifferenceTraces.askAgain(file, plain, new Altered(BULLY, wrong)).violation())
        .isEqualTo(rejudged(file));
    assertThat(DifferenceTraces.askAgain(file, plain, new JavaImplementation(BULLY)))
        .isSameAs(plain);

    file.withObjectProperty("difference").set("got", file.at("/difference/expected"));
    assertThat(rejudged(file)).isNull();
    assertThat(rejudged(file.without("difference"))).isNull();
  }

  @ParameterizedTest
  @ValueSource(ints = {-1, 2})
  void itsNodeMustExist(int node) {
    ObjectNode file = stored(wrongWhen(inputs -> inputs.size() == 1));
    assertThat(rejudged(file)).isNotNull();
    file.withObjectProperty("difference").put("node", node);
    assertThatThrownBy(() -> rejudged(file)).hasMessageContaining("does not exist");
  }
}
