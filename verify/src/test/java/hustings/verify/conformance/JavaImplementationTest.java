package hustings.verify.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Actor;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Input;
import hustings.model.topology.Topologies;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Implementation;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.WrongRings;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An algorithm with classes of its own, which knows only what a program would be told. */
class JavaImplementationTest {
  enum Colour {
    RED,
    DARK_BLUE
  }

  sealed interface Own {}

  private record Token(long id) implements Own {}

  record Part(int size) {}

  record Full(
      Colour colour,
      OptionalLong best,
      OptionalInt port,
      Optional<Part> part,
      List<Long> ids,
      Set<String> names)
      implements Own {}

  /** Only its type of message matters. */
  private static final class Speaker extends Altered<NodeState, Own> {
    Speaker() {
      super(null);
    }
  }

  private final MessageReader reader = new MessageReader(new Speaker());

  @Test
  void aMessageBecomesTheOneOfItsOwnThatIsWrittenTheSame() {
    assertThat(reader.convert(new ChangRoberts.Token(1L << 40))).isEqualTo(new Token(1L << 40));
    for (Full full :
        List.of(
            new Full(
                Colour.DARK_BLUE,
                OptionalLong.of(7),
                OptionalInt.of(0),
                Optional.of(new Part(2)),
                List.of(9L, 4L),
                Set.of("a")),
            new Full(
                Colour.RED,
                OptionalLong.empty(),
                OptionalInt.empty(),
                Optional.empty(),
                List.of(),
                Set.of()))) {
      assertThat(reader.convert(Wire.message(full))).isEqualTo(full);
      assertThat(reader.convert(full)).isSameAs(full);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'type':'elected','id':1}",
        "{'type':'token'}",
        "{'type':'token','id':1.5}",
        "{'type':'token','id':1,'hops':2}"
      })
  void aMessageThatItHasNoFormForIsRefused(String text) throws IOException {
    JsonNode json = Json.mapper().readTree(text.replace('\'', '"'));
    assertThatThrownBy(() -> reader.convert(json)).hasMessageContaining("is written " + json);
  }

  @Test
  void aNodeKnowsItsMembersAndWhetherItIsTheFailedLeader() {
    Configuration hive =
        new Configuration(
            Algorithms.named("hive"),
            Topologies.hive(1),
            new long[] {6, 5, 4, 3, 2, 1},
            Conditions.DEFAULT.with(Damage.failedLeader(2)));
    for (int index = 0; index < hive.nodes(); index++) {
      Node node =
          new InitNode(
              Init.of(hive, index, Actor.initial(hive, index).self()), NodeStatus.fresh(List.of()));
      assertThat(node.failed()).isEqualTo(index == 2);
      assertThat(node.members()).containsExactly(1L, 2L, 3L, 4L, 5L, 6L).hasSize(node.size());
    }
  }

  @Test
  void itsStatesAreToldApartAndAThrowListsTheInputsSinceInit() {
    Configuration ring =
        new Configuration(
            new ChangRoberts(), Topologies.ring(1), new long[] {1}, Conditions.DEFAULT);
    Implementation node = new JavaImplementation(new WrongRings(WrongRings.Mistake.THROWS));
    JsonNode fresh = node.init(Init.of(ring, 0)).state();
    assertThat(node.ask(Input.START).state()).isNotEqualTo(fresh);
    assertThat(node.init(Init.of(ring, 0)).state()).isEqualTo(fresh);
    assertThatThrownBy(() -> node.ask(new Input.Receive(0, new ChangRoberts.Elected(1))))
        .hasMessageStartingWith("throws threw java.lang.IllegalStateException")
        .hasMessageContaining("elected")
        .hasMessageNotContaining("start");
  }
}
