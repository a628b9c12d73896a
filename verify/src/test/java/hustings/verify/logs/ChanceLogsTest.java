package hustings.verify.logs;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.logs.Logs.assertPassed;
import static hustings.verify.logs.Logs.assertUnfinished;
import static hustings.verify.logs.Logs.assertViolatedAt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.ItaiRodeh;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Selection;
import hustings.model.topology.Topologies;
import hustings.verify.Verdict;
import hustings.verify.conformance.Patient;
import hustings.verify.logs.Validation.Report;
import hustings.verify.simulate.Schedule;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs of references that toss coins, or never go quiet. */
class ChanceLogsTest {
  private static final String INIT = "{'type':'init','version':1,'id':1,'peers':[1,1]}";
  private static final String START = "{'type':'start'}";
  private static final String WAIT = "{'type':'timeout','name':'wait'}";
  private static final String LEAD = "{'type':'timeout','name':'wait','leader':1}";
  private static final String BEAT =
      "{'type':'timeout','name':'wait','send':[{'port':1,'message':'alive'}]}";

  @TempDir Path folder;

  private Report validate(Algorithm<?, ?> algorithm, Conditions conditions, Object... lines)
      throws IOException {
    return new Logs(folder).validate(algorithm, List.of(lines), conditions);
  }

  @Test
  void aLogNeedNotSayWhichCoinsFellAndMayGiveTheParameters() throws IOException {
    Conditions wide = DEFAULT.with(Selection.USUAL.set("range", 9));
    Configuration ring =
        new Configuration(new ItaiRodeh(), Topologies.ring(3), new long[] {1, 2, 3}, wide);
    List<ObjectNode> lines = new ArrayList<>();
    for (int seed = 0; seed < 10; seed++) {
      lines.clear();
      SimulatedLog.write(ring, Schedule.random(seed), 2_000, lines::add);
      assertPassed(validate(new ItaiRodeh(), DEFAULT, lines.toArray()));
    }
    assertThatThrownBy(
            () ->
                validate(
                    new ItaiRodeh(),
                    DEFAULT.with(Selection.USUAL.set("range", 2)),
                    lines.toArray()))
        .hasMessageContaining("the parameter range is 2");
    ((ObjectNode) lines.get(3).at("/send/0/message")).put("value", 10);
    assertViolatedAt(
        validate(new ItaiRodeh(), DEFAULT, lines.toArray()), 4, "however its coins fall");
  }

  @Test
  void aCoinMayShowOnlyLinesLater() throws IOException {
    assertPassed(validate(new Patient(3), DEFAULT, INIT, START, LEAD));
    assertPassed(validate(new Patient(3), DEFAULT, INIT, START, WAIT, WAIT, LEAD));
    assertViolatedAt(
        validate(new Patient(3), DEFAULT, INIT, START, WAIT, WAIT, WAIT, LEAD),
        5,
        "does something else");
  }

  @Test
  void aRestartForgetsTheCoins() throws IOException {
    Conditions restart = DEFAULT.with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1));
    assertPassed(validate(new Patient(3), restart, INIT, START, INIT, START, WAIT, LEAD));
    assertViolatedAt(
        validate(new Patient(3), restart, INIT, START, INIT, LEAD), 4, "must start first");
  }

  @Test
  void aRunWithHeartbeatsFromARangeIsFinishedOnceItsOpinionsAreRight() throws IOException {
    assertUnfinished(
        validate(new Patient(3), DEFAULT, INIT, START, WAIT), "the opinions are not right yet");
    assertPassed(validate(new Patient(3), DEFAULT, INIT, START, LEAD, BEAT, BEAT));
  }

  @Test
  void tooManyOutcomesGiveNoVerdict() throws IOException {
    Report report = validate(new Patient(Integer.MAX_VALUE), DEFAULT, INIT, START, LEAD);
    assertThat(report.result().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(report.result().reason()).contains("too many to try");
  }
}
