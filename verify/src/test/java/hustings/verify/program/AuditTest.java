package hustings.verify.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A program's verdict rests on its word, which the audit spot-checks. */
class AuditTest {
  /** It leads once it starts. Its state is always 0, and one blank is the test's to fill. */
  private static final String LONER =
      """
      import json, os, sys
      heard = 0
      for line in sys.stdin:
          kind = json.loads(line)["type"]
          heard = 0 if kind == "init" else heard + 1
          reply = {"state": 0, "leader": None if kind == "init" else 1}
          %s
          print(json.dumps(reply), flush=True)
      """;

  private static final String ECHO = "reply['send'] = [{'port': 1, 'message': 0}] * (%s)";

  private static Configuration alone(Algorithm<?, ?> algorithm) {
    return new Configuration(algorithm, Topologies.ring(1), new long[] {1}, Conditions.DEFAULT);
  }

  private static Result check(String blank) {
    List<String> command = List.of("python3", "-S", "-c", LONER.formatted(blank));
    try (Program program = new Program("loner", command, Program.REPLY_TIMEOUT)) {
      ProgramAlgorithm algorithm = ProgramAlgorithm.of(program, null, null, AuditTest::alone);
      ProgramChecks checks = new ProgramChecks(algorithm);
      return checks.conclude(checks.around(new Explorer()).check(alone(algorithm), Limits.none()));
    }
  }

  private static void assertBroken(String blank, String... words) {
    assertThatThrownBy(() -> check(blank))
        .isInstanceOf(BrokenProgramException.class)
        .hasMessageContainingAll(words);
  }

  @Test
  void anHonestProgramHoldsAndTheScopeSaysWhatWasTrusted() {
    Result result = check(ECHO.formatted("kind == 'start'"));
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.scope())
        .endsWith("no faults; the program's state was trusted, and spot-checked");
    assertThat(check("del reply['state']").scope()).endsWith("no faults");
  }

  @Test
  void anHonestLoopIsAViolation() {
    assertThat(check(ECHO.formatted("kind != 'init'")).violation().property())
        .isEqualTo(Property.TERMINATION);
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 10, 1_000, 10_000})
  void aLoopThatIsOnlyInItsStateIsNot(int laps) {
    assertBroken(
        ECHO.formatted("0 < heard < " + laps), "in the same \"state\"", "The inputs earlier:");
  }

  /** The sample goes only a few steps past a merge, so this takes laps of the trace itself. */
  @Test
  void norIsALongerOne() {
    assertBroken(
        ECHO.formatted("0 < heard < 11") + "; reply['state'] = heard % 3", "in the same \"state\"");
  }

  @Test
  void theScopeOwnsUpToAStateThatComesLaterAndToSilentRounds() {
    assertThat(
            check(ECHO.formatted("kind == 'start'") + "; kind == 'receive' or reply.pop('state')")
                .scope())
        .endsWith("the program's state was trusted, and spot-checked");
    assertThat(
            check("del reply['state']; kind == 'init' and reply.update(declares={'rounds': True})")
                .scope())
        .endsWith("no faults; a decided node that is silent for a round was trusted to stay so");
  }

  @Test
  void aPassThatRestsOnAWrongMergeIsNone() {
    assertBroken(
        ECHO.formatted("2 * (kind == 'start')")
            + "; reply['leader'] = 7 if heard == 3 else reply['leader']",
        "in the same \"state\"");
  }

  @Test
  void howeverLateInTheSearchThatMergeComes() {
    assertBroken(
        ECHO.formatted("(0 < heard <= 60) + (heard == 60)")
            + "; reply.update(state=min(heard, 60)); heard == 62 and reply.update(leader=7)",
        "in the same \"state\"",
        "(54 more)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"init", "start"})
  void norIsOneThatANewProcessDoesNotRepeat(String input) {
    assertBroken(
        "reply['state'] = os.getpid() * (kind == '" + input + "')",
        "not deterministic: the same inputs");
  }

  @Test
  void norIsOneWithAReplyLeftOver() {
    assertBroken("kind == 'start' and print(json.dumps(reply))", "replied twice");
  }
}
