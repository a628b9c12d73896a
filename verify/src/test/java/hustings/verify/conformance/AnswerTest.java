package hustings.verify.conformance;

import static hustings.verify.conformance.Comparisons.RING;
import static hustings.verify.conformance.Comparisons.assertReal;
import static hustings.verify.conformance.Comparisons.check;
import static hustings.verify.conformance.Comparisons.inputs;
import static hustings.verify.conformance.Comparisons.plan;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.DoubleNode;
import hustings.model.Algorithm;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Actor;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.model.topology.Topologies;
import hustings.verify.Verdict;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Effect.CancelTimer;
import hustings.verify.protocol.Effect.SendMessage;
import hustings.verify.protocol.Effect.SetTimer;
import hustings.verify.protocol.Reply;
import hustings.verify.scope.Plan;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What counts as the same reply. */
class AnswerTest {
  private static final Reply EMPTY = new Reply(List.of(), null, null, null, null);

  @Test
  void messagesAreComparedAsValuesInOrderPerPort() throws Exception {
    Send first = new Send(0, Json.mapper().readTree("{\"type\":\"a\",\"id\":9}"));
    Send respelt = new Send(0, Json.mapper().readTree("{\"id\":9.0,\"type\":\"a\"}"));
    Send second = new Send(0, Json.mapper().readTree("{\"type\":\"a\",\"id\":\"9\"}"));
    Send elsewhere = new Send(1, second.message());
    Answer expected = sending(first, second, elsewhere);
    assertThat(expected.allows(sending(elsewhere, respelt, second))).isTrue();
    assertThat(expected.allows(sending(second, first, elsewhere))).isFalse();
    assertThat(expected.allows(sending(first, second, second))).isFalse();
    assertThat(expected.allows(sending(first, second))).isFalse();
  }

  private static Answer sending(Send... sends) {
    return Answer.untimed(
        List.of(sends),
        Actor.initial(
            new Configuration(
                Comparisons.RING, Topologies.ring(1), new long[] {1}, Conditions.DEFAULT),
            0));
  }

  @Test
  void timersAreCompared() {
    Algorithm<?, ?> bully = Algorithms.named("bully");
    Plan plan = plan(bully, "complete:2", "ascending", Conditions.DEFAULT);
    Report neverCancels =
        check(
            plan,
            bully,
            (node, inputs, r) -> Altered.withOnly(r, effect -> !(effect instanceof CancelTimer)));
    assertReal(neverCancels);
    assertThat(neverCancels.difference().expected().effects())
        .filteredOn(CancelTimer.class::isInstance)
        .containsExactly(new CancelTimer("answer"));
    Report cancelsIdleTimers =
        check(
            plan,
            bully,
            (node, inputs, r) ->
                r.with(
                    Stream.concat(r.effects().stream(), Stream.of(new CancelTimer("unused")))
                        .toList()));
    assertThat(cancelsIdleTimers.result().verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void soArePeriods() {
    Plan plan = plan(new Heartbeats(50), "ring:1", "ascending", Conditions.DEFAULT);
    Altered.Change none = (node, inputs, right) -> right;
    assertThat(check(plan, new Heartbeats(50), none).result().verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(check(plan, new Heartbeats(60), none).difference().got().toJson().toString())
        .contains("\"periodic\":{\"beat\":60}");
  }

  @Test
  void aNumberTooLargeForADoubleIsOnlyItself() {
    assertThat(Answer.sameValue(DoubleNode.valueOf(Double.POSITIVE_INFINITY), Wire.value(1)))
        .isFalse();
    assertThat(Answer.sameValue(Wire.value("a"), Wire.value(0))).isFalse();
  }

  @Test
  void anAnswerIsWrittenAsAReply() {
    Answer full =
        running(new SetTimer("b", 1, false))
            .then(
                Input.ROUND,
                new Reply(
                    List.of(new CancelTimer("b"), new SetTimer("a", 5, false)),
                    OptionalLong.of(3),
                    true,
                    null,
                    null));
    assertThat(full.toJson().toString().replace('"', '\''))
        .isEqualTo("{'send':[],'leader':3,'candidate':true,'set':{'a':5},'cancel':['b']}");
  }

  @Test
  void whatIsSentOnInitCountsWithTheFirstInput() {
    Altered.Change eager =
        (node, inputs, right) ->
            inputs.isEmpty() ? EMPTY.with(List.of(new SendMessage(1, Wire.value("hello")))) : right;
    Report report = check(plan(RING, "ring:1", "ascending", Conditions.DEFAULT), RING, eager);
    assertReal(report);
    assertThat(report.difference().length()).isEqualTo(1);
  }

  @Test
  void aMessageThatIsLeftOutIsADifferenceAndIsShownWithTheInputs() {
    Altered.Change mute =
        (node, inputs, r) -> Altered.withOnly(r, effect -> inputs.size() != 2).withState(null);
    Report report = check(plan(RING, "ring:1", "ascending", Conditions.DEFAULT), RING, mute);
    assertThat(report.result().reason().replace('"', '\''))
        .containsSubsequence(
            "{'type':'init'",
            "{'type':'start'}",
            "{'type':'receive'",
            "expected: {'send':[{'port':1,'message':{'type':'elected','id':1}}],'leader':1}",
            "got:      {'send':[],'leader':1}");
  }

  @Test
  void aTimerThatHasFiredGoesOnRunningOnlyIfItIsPeriodic() {
    Answer before = running(new SetTimer("once", 5, false), new SetTimer("beat", 7, true));
    Function<String, Set<String>> after =
        name -> before.then(new Input.Timeout(name), EMPTY).status().timers().keySet();
    assertThat(after.apply("once")).containsExactly("beat");
    assertThat(after.apply("beat")).containsExactlyInAnyOrder("once", "beat");
  }

  private static Answer running(SetTimer... timers) {
    return Answer.initial(List.of(), EMPTY).then(Input.START, EMPTY.with(List.of(timers)));
  }
}
