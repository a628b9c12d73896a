package hustings.verify.conformance;

import static hustings.verify.conformance.Comparisons.assertReal;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.algorithms.Raft;
import hustings.model.network.Conditions;
import hustings.model.network.Recover;
import hustings.model.network.Terms;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.protocol.Implementation;
import hustings.verify.scope.QuorumPlanner;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Terms, and what a node keeps on disk. */
class RestartTest {
  private static final Raft RAFT = new Raft();

  /** Two nodes, one term and one restart. */
  private static Report check(Supplier<Implementation> implementation) {
    Conditions conditions = QuorumPlanner.usual(RAFT.spec()).with(new Terms(1, 1, 0));
    return Conformance.check(
        Comparisons.plan(RAFT, "complete:2", "descending", conditions),
        implementation,
        Limits.none());
  }

  private static Raft keeping(UnaryOperator<Raft.State> disk) {
    return new Raft() {
      @Override
      public State restart(Node self, State state) {
        return disk.apply(super.restart(self, state));
      }
    };
  }

  private static void assertStillDiffers(Report report, Algorithm<?, ?> wrong) {
    assertReal(report);
    Trace trace = report.result().trace();
    JsonNode file = DifferenceTraces.toJson(trace, report.difference());
    Trace plain = Replay.run(trace.configuration(), trace.events(), Trace.NO_LOOP);
    assertThat(DifferenceTraces.rejudge(file, plain).violation()).isEqualTo(trace.violation());
    assertThat(DifferenceTraces.askAgain(file, plain, new JavaImplementation(wrong)).violation())
        .isNotNull();
    assertThat(DifferenceTraces.askAgain(file, plain, new JavaImplementation(RAFT)).violation())
        .isNull();
  }

  @Test
  void everyHistoryAcrossARestartIsCovered() {
    assertThat(check(() -> new JavaImplementation(RAFT)).result().verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aVoteThatIsNotStoredIsGivenAgain() {
    Raft wrong =
        keeping(
            state -> new Raft.State(state.term(), -1, state.log(), state.votes(), state.leader()));
    Report report = check(() -> new JavaImplementation(wrong));
    assertStillDiffers(report, wrong);
    assertThat(report.difference().inputs().valueStream().map(line -> line.get("type").textValue()))
        .containsExactly("init", "start", "timeout", "init", "start", "receive");
    assertThat(report.difference().got().toJson().toString()).contains("vote");
  }

  @Test
  void aTermThatIsNotStoredShowsInTheReplyToInit() {
    Raft wrong =
        keeping(
            state ->
                new Raft.State(0, state.votedFor(), state.log(), state.votes(), state.leader()));
    Report report = check(() -> new JavaImplementation(wrong));
    assertThat(report.difference().history().reactions()).isEmpty();
    assertThat(report.difference().expected().toJson().path("term").intValue()).isEqualTo(1);
    assertThat(report.result().trace().events()).last().isInstanceOf(Recover.class);
    assertStillDiffers(report, wrong);
  }
}
