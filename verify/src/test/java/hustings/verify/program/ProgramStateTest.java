package hustings.verify.program;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import hustings.model.algorithms.Manet;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.topology.Topologies;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Reply;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** When two histories of a program's node are taken for one. A wrong merge hides executions. */
class ProgramStateTest {
  private static final Input HELLO = new Input.Receive(0, Wire.value("hello"));
  private static final Input AGAIN = new Input.Receive(0, Wire.value("again"));

  private final Init init =
      Init.of(
          new Configuration(new Manet(), Topologies.ring(2), new long[] {1, 2}, Conditions.DEFAULT),
          0);
  private final ProgramState fresh =
      new ProgramState.ProgramNode(init, List.of(), reply("{}"), null).fresh;

  private Reply reply(String json) {
    try {
      return Reply.parse(Json.mapper().readTree(json.replace('\'', '"')), init.peers(), Set.of());
    } catch (JsonProcessingException e) {
      throw new AssertionError(e);
    }
  }

  private ProgramState after(ProgramState from, Input input, String reply) {
    return from.learn(call(input), reply(reply), from.route.then(call(input)), true).to();
  }

  private static Call call(Input input) {
    return new Call(input, List.of());
  }

  @Test
  void historiesMergeOnlyOnAStateThatIsGiven() {
    ProgramState first = after(fresh, HELLO, "{'state':1}");
    assertThat(after(fresh, AGAIN, "{'state':1}")).isSameAs(first);
    assertThat(fresh.answers.get(call(HELLO)).merges()).isFalse();
    assertThat(fresh.answers.get(call(AGAIN)).merges()).isTrue();
    assertThat(after(first, HELLO, "{}")).isNotSameAs(after(first, AGAIN, "{}"));
    assertThat(List.of(fresh.isFresh(), first.isFresh())).containsExactly(true, false);
    assertThat(List.of(fresh.hasState(), first.hasState())).containsExactly(false, true);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'state':2",
        "'state':1,'view':2",
        "'state':1,'leader':1",
        "'state':1,'candidate':true",
        "'state':1,'set':{'t':5}",
        "'state':1,'periodic':{'t':5}"
      })
  void andNotIfTheOpinionOrTheTimersDiffer(String fields) {
    assertThat(after(fresh, AGAIN, "{" + fields + "}"))
        .isNotSameAs(after(fresh, HELLO, "{'state':1}"));
  }

  @Test
  void norIfOneMayStillHaveAnInputThatTheOtherCannot() {
    ProgramState plain = after(fresh, HELLO, "{'state':1}");
    assertThat(after(plain, Input.START, "{'state':1}")).isNotSameAs(plain);
    ProgramState cut = after(plain, new Input.Notice(0, false), "{'state':1}");
    assertThat(cut).isNotSameAs(plain);
    assertThat(after(cut, new Input.Notice(0, true), "{'state':1}")).isSameAs(plain);

    ProgramState once = after(plain, HELLO, "{'state':1,'set':{'t':5}}");
    ProgramState beating = after(plain, AGAIN, "{'state':1,'periodic':{'t':5}}");
    assertThat(once).isNotSameAs(beating);
    assertThat(after(once, new Input.Timeout("t"), "{'state':1}")).isSameAs(plain);
    assertThat(after(beating, new Input.Timeout("t"), "{'state':1}")).isSameAs(beating);
    assertThat(after(beating, HELLO, "{'state':1,'cancel':['t']}")).isSameAs(plain);
  }

  @Test
  void withoutStateOnlyASilentRoundOfADecidedNodeChangesNothing() {
    ProgramState decided = after(fresh, HELLO, "{'leader':2}");
    assertThat(after(decided, Input.ROUND, "{}")).isSameAs(decided);
    assertThat(after(decided, HELLO, "{}")).isNotSameAs(decided);
    assertThat(after(decided, Input.ROUND, "{'send':[{'port':0,'message':1}]}"))
        .isNotSameAs(decided);
    assertThat(after(decided, Input.ROUND, "{'set':{'t':1}}")).isNotSameAs(decided);
    for (String opinion : List.of("{}", "{'leader':2,'candidate':true}")) {
      ProgramState undecided = after(fresh, AGAIN, opinion);
      assertThat(after(undecided, Input.ROUND, "{}")).isNotSameAs(undecided);
    }
  }

  @Test
  void aHistoryBeginsOnlyWithThoseThatItWasMadeFrom() {
    History one = fresh.route.then(call(HELLO));
    History two = one.then(call(AGAIN));
    assertThat(two.calls()).containsExactly(call(HELLO), call(AGAIN));
    assertThat(List.of(fresh.route, one, two)).allMatch(two::beginsWith);
    assertThat(List.of(fresh.route.then(call(AGAIN)), two.then(call(HELLO))))
        .noneMatch(two::beginsWith);
  }
}
