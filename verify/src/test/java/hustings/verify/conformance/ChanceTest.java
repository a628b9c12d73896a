package hustings.verify.conformance;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.conformance.Comparisons.NOBODY;
import static hustings.verify.conformance.Comparisons.assertReal;
import static hustings.verify.conformance.Comparisons.check;
import static hustings.verify.conformance.Comparisons.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Spec;
import hustings.model.algorithms.ItaiRodeh;
import hustings.model.network.Conditions;
import hustings.model.network.Input;
import hustings.model.network.Selection;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import hustings.verify.scope.Plan;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** References that toss coins, set ranges and never go quiet. */
class ChanceTest {
  private static final Patient REFERENCE = new Patient(3);
  private static final Plan PLAN = plan(REFERENCE, "ring:1", "ascending", DEFAULT);
  private static final Altered.Change FAITHFUL = (node, inputs, right) -> right;

  @Test
  void endlessHistoriesHoldOnlyForAProgramWhoseStateRepeats() {
    assertThat(check(PLAN, REFERENCE, FAITHFUL).result().verdict()).isEqualTo(Verdict.HOLDS);
    for (Altered.Change change :
        List.<Altered.Change>of(
            (node, inputs, right) -> Altered.withoutState(right),
            (node, inputs, right) ->
                Altered.withState(right, Wire.value(List.of(right.state(), inputs.size()))))) {
      Result result = check(PLAN, REFERENCE, change).result();
      assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
      assertThat(result.figure("inputs")).isLessThan(100_000);
    }
  }

  @Test
  void everyOutcomeIsGivenAndTheDifferenceSaysWhich() {
    Report report =
        check(
            PLAN,
            REFERENCE,
            (node, inputs, right) ->
                inputs.size() == 3 && right.leader().isEmpty()
                    ? Altered.withLeader(right, NOBODY)
                    : Altered.withoutState(right));

    assertReal(report);
    assertThat(report.difference().inputs().get(2)).isEqualTo(Question.chosen(2));
    assertThat(report.result().trace().events().get(0)).asString().contains("choices=[2");
  }

  @Test
  void anotherCoinIsADifferenceEvenIfItsOutcomesAreTreatedAlike() {
    Report report = check(PLAN, new Patient(4), FAITHFUL);

    assertReal(report);
    assertThat(report.result().reason())
        .contains("\"coins\":[3]", "\"coins\":[4]")
        .doesNotContain("chosen");
    Trace trace = report.result().trace();
    JsonNode stored = DifferenceTraces.toJson(trace, report.difference());
    Trace plain = Replay.run(trace.configuration(), trace.events());
    assertThat(DifferenceTraces.rejudge(stored, plain).violation()).isEqualTo(trace.violation());
    assertThat(
            DifferenceTraces.askAgain(stored, plain, new JavaImplementation(REFERENCE)).violation())
        .isNull();
    assertReal(check(PLAN, new Patient(1), FAITHFUL));
  }

  @Test
  void rangesAreComparedAsSet() {
    Report report = check(PLAN, new Patient(3, 301), FAITHFUL);

    assertReal(report);
    assertThat(report.result().reason()).contains("\"wait\":[150,300]", "\"wait\":[150,301]");
  }

  private static Result asking(Question question) {
    return Conformance.check(
            PLAN,
            () ->
                new Altered(REFERENCE, FAITHFUL) {
                  @Override
                  public Reply ask(Input input, Question.Answers answers) {
                    answers.to(question);
                    return super.ask(input, answers);
                  }
                },
            Limits.none())
        .result();
  }

  @Test
  void onlyCoinsCanBeCompared() {
    assertThat(asking(Question.coin(1)).verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(asking(new Question(3, true, "")).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThatThrownBy(() -> asking(new Question(0, false, "node.py:7")))
        .hasMessageContaining("reads the clock at node.py:7");
  }

  @Test
  void coinsOnANetworkTooLargeToListAreOnlySampled() {
    Plan plan = plan(new ItaiRodeh(), "ring:3", "ascending", DEFAULT);
    Report report =
        Conformance.check(
            plan, () -> new JavaImplementation(new ItaiRodeh()), Limits.none().withMaxStates(100));

    assertThat(report.result().verdict()).isEqualTo(Verdict.PASSED);
  }

  @Test
  void aParameterKeepsTheFaultsOfTheDefaultScope() {
    Algorithm<?, ?> tolerant =
        new hustings.verify.wrong.Altered<>(new ItaiRodeh()) {
          @Override
          public Spec spec() {
            return super.spec().variant("tolerant").survives(Fault.DUPLICATE).build();
          }
        };
    Conditions set = DEFAULT.with(Selection.USUAL.set("range", 2));

    Plan plan = ConformanceScope.plan(tolerant, new ScopeOptions(null, null, set, Set.of(), false));

    assertThat(plan.scope()).contains("range=2", "duplicate");
  }
}
