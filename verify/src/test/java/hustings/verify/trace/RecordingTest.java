package hustings.verify.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.ManetPublished;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.explore.Explorer;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import hustings.verify.json.Json;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.WrongRings;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A trace of code that is not built in replays from its file alone, just as it first ran. */
class RecordingTest {
  @ParameterizedTest
  @EnumSource(WrongRings.Mistake.class)
  void everyKindOfViolationComesBack(WrongRings.Mistake mistake) throws Exception {
    Trace original = counterexample(mistake);
    Trace stored = TraceFile.fromJson(stored(original));

    assertThat(stored.configuration().algorithm()).isInstanceOf(Recording.class);
    assertThat(stored.violation()).isEqualTo(original.violation());
    assertThat(stored.violation().property()).isEqualTo(mistake.breaks);
    assertThat(Story.tell(stored)).isEqualTo(Story.tell(original));
  }

  @Test
  void runsWithFaultsAndTimersComeBack() throws Exception {
    Generator generator =
        Generator.of(Feature.TIMERS, Feature.LINK_NOTICES, Feature.EVENTUAL, Feature.FAULTS);
    for (long seed = 0; seed < 300; seed++) {
      Trace original =
          new Simulator(generator.generate(seed))
              .schedule(Schedule.random(seed))
              .maxEvents(150)
              .traced()
              .run()
              .trace();
      Trace stored = TraceFile.fromJson(stored(original));

      assertThat(stored.violation()).as("seed " + seed).isEqualTo(original.violation());
      assertThat(Story.tell(stored)).as("seed " + seed).isEqualTo(Story.tell(original));
      assertThat(stored(stored)).as("seed " + seed).isEqualTo(stored(original));
    }
  }

  @Test
  void aHandlerThatIsNotDeterministicComesBack() throws Exception {
    Trace original = Replay.run(onARing(new Fickle()), List.of(new Event.Start(0)));

    assertThat(TraceFile.fromJson(stored(original)).violation().property())
        .isEqualTo(Property.DETERMINISM);
  }

  @Test
  void aBuiltInAlgorithmIsOnlyNamed() throws Exception {
    Trace trace = Replay.run(onARing(new ChangRoberts()), List.of(new Event.Start(0)));

    assertThat(stored(trace).has("answers")).isFalse();
  }

  @Test
  void theStoredVerdictIsNotTrusted() throws Exception {
    ObjectNode json = stored(counterexample(WrongRings.Mistake.ANNOUNCES_ANOTHER));
    json.get("states").forEach(state -> ((ObjectNode) state).putNull("leader"));

    assertThat(TraceFile.fromJson(json).violation()).isNull();
  }

  @Test
  void aMissingAnswerIsNamed() throws Exception {
    ObjectNode json = stored(counterexample(WrongRings.Mistake.ANNOUNCES_ANOTHER));
    ArrayNode answers = (ArrayNode) json.get("answers");
    answers.remove(answers.size() - 1);

    assertThatThrownBy(() -> TraceFile.fromJson(json))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("no recorded answer");
  }

  /** Has a built-in algorithm's name, and sends something new each time. */
  private static final class Fickle implements ExternalAlgorithm<ChangRoberts.State, Long> {
    private long calls;

    @Override
    public Spec spec() {
      return Spec.of("chang-roberts", Networks.RING).build();
    }

    @Override
    public ChangRoberts.State initial(Node self) {
      return new ChangRoberts().initial(self);
    }

    @Override
    public ChangRoberts.State react(
        Node self, ChangRoberts.State state, Input input, Outbox<Long> out) {
      out.send(Node.SUCCESSOR, calls++);
      return state;
    }
  }

  private static Trace counterexample(WrongRings.Mistake mistake) {
    return new Explorer().check(onARing(new WrongRings(mistake)), Limits.none()).trace();
  }

  private static Configuration onARing(Algorithm<?, ?> algorithm) {
    return new Configuration(
        algorithm, Topologies.ring(3), new long[] {1, 2, 1L << 40}, Conditions.DEFAULT);
  }

  private static ObjectNode stored(Trace trace) throws JsonProcessingException {
    return (ObjectNode) Json.mapper().readTree(TraceFile.format(trace));
  }

  @Test
  void aBrokenBoundComesBack() throws Exception {
    var chatty =
        new Altered<>(new ChangRoberts()) {
          @Override
          public Spec spec() {
            return super.spec()
                .variant("chatty")
                .bound("2 starters", (ring, starts, faults) -> 2 * starts)
                .build();
          }
        };
    Trace original = new Simulator(onARing(chatty)).starters(1).run().trace();
    assertThat(original.violation().property()).isEqualTo(Property.BOUND);
    assertThat(TraceFile.fromJson(stored(original)).violation()).isEqualTo(original.violation());
    assertThat(stored(Replay.run(onARing(new Fickle()), List.of())).has("bound")).isFalse();
  }

  @Test
  void roundsAndBroadcastsComeBack() throws Exception {
    Trace original =
        new Simulator(onARing(new Altered<>(new ManetPublished()))).traced().run().trace();
    assertThat(original.events()).contains(new Event.Round(0));
    assertThat(Story.tell(TraceFile.fromJson(stored(original)))).isEqualTo(Story.tell(original));

    Trace echo = new Simulator(onARing(new Altered<>(new Echo()))).traced().run().trace();
    assertThat(Story.tell(TraceFile.fromJson(stored(echo)))).isEqualTo(Story.tell(echo));
  }

  @Test
  void aMissingStateIsNamed() throws Exception {
    ObjectNode json = stored(counterexample(WrongRings.Mistake.ANNOUNCES_ANOTHER));
    int states = json.get("states").size();
    ((ObjectNode) json.at("/answers/0")).put("to", states);
    assertThatThrownBy(() -> TraceFile.fromJson(json))
        .hasMessageContaining("no recorded state " + states);
  }
}
