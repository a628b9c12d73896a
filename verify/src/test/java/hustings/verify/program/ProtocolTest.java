package hustings.verify.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.core.JsonProcessingException;
import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Input;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.json.Json;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.protocol.Reply;
import hustings.verify.scope.AwkwardIds;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The lines that programs are written against. */
class ProtocolTest {
  @Test
  void inputsAreAsDocumented() throws Exception {
    Init init = init("chang-roberts", Topologies.ring(3), Damage.NONE, 1, 4, 9, 12);
    Input token = new Input.Receive(0, Json.mapper().readTree("{\"type\":\"token\",\"id\":9}"));

    assertThat(
            List.of(
                init.toJson(),
                init.toJson(Input.START),
                init.toJson(token),
                init.toJson(new Input.Notice(1, false)),
                init.toJson(new Input.Notice(0, true)),
                init.toJson(new Input.Timeout("answer")),
                init.toJson(Input.ROUND)))
        .map(Object::toString)
        .containsExactlyElementsOf(
            """
            {"type":"init","protocol":1,"id":9,"ports":2,"peers":[4,12],"members":[4,9,12]}
            {"type":"start"}
            {"type":"receive","port":0,"from":4,"message":{"type":"token","id":9}}
            {"type":"link-down","port":1,"peer":12}
            {"type":"link-up","port":0,"peer":4}
            {"type":"timeout","name":"answer"}
            {"type":"round"}
            """
                .lines()
                .toList());
  }

  @Test
  void initCarriesWhatTheNetworkOffers() {
    Damage failed = new Damage(List.of(0), List.of(), List.of(), List.of(0));

    assertThat(init("hive", Topologies.hive(1), failed, 0, 1, 2, 3, 4, 5, 6).toJson().toString())
        .endsWith(
            """
            "down":[0],"lattice":{"shape":"hive","size":1},\
            "coordinates":{"x":0,"y":0,"z":1,"v":0},"links":[1,2],"failed":true}""");
    assertThat(init("tree", Topologies.path(3), Damage.NONE, 1, 1, 2, 3).toJson().toString())
        .endsWith("\"parent\":0,\"children\":[1]}");
  }

  @Test
  void toPrefersTheSuccessorAndAWorkingLink() throws Exception {
    String reply = "{\"send\":[{\"to\":4,\"message\":1}]}";

    assertThat(parse(reply, List.of(4L, 12L), Set.of()).sends().get(0).port()).isZero();
    assertThat(parse(reply, List.of(4L, 4L), Set.of()).sends().get(0).port()).isOne();
    assertThat(parse(reply, List.of(4L, 4L), Set.of(1)).sends().get(0).port()).isZero();
  }

  @Test
  void anAbsentLeaderIsUnchangedAndANullOneIsNone() throws Exception {
    NodeStatus nine = NodeStatus.fresh(List.of()).after(parse("{\"leader\":9}"));

    assertThat(nine.after(parse("{\"send\":null}")).leader()).hasValue(9);
    assertThat(nine.after(parse("{\"leader\":null}")).leader()).isEmpty();
    assertThat(nine.after(parse("{\"leader\":0}")).leader()).hasValue(0);
    assertThat(nine.after(parse("{\"leader\":4294967303.0}")).leader()).hasValue(4294967303L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"leader":1.5}                              | "leader" must be an id
          {"leader":1e400}                            | "leader" must be an id
          {"leader":99999999999999999999}             | "leader" must be an id
          {"candidate":1}                             | true or false
          {"send":{"port":1,"message":1}}             | "send" must be a list
          {"send":[{"message":1}]}                    | a "port" or a "to"
          {"send":[{"port":4294967297,"message":1}]}  | there is no port
          {"send":[{"port":-1,"message":1}]}          | there is no port
          {"send":[{"to":"4","message":1}]}           | "to" must be an id
          {"send":[{"port":1,"to":4,"message":1}]}    | different neighbours
          {"periodic":{"beat":0}}                     | whole number from 1
          {"periodic":["beat"]}                       | {"answer":100}
          {"set":{"a":1},"periodic":{"a":1}}          | both
          {"cancel":[1]}                              | names of timers
          """)
  void aWrongReplyIsExplained(String reply, String rule) {
    assertThatThrownBy(() -> parse(reply))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(rule);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 9, 10, 11, 72, 100, 5000})
  void defaultIdsAreDistinctAndExactInJavaScript(int nodes) {
    var orders = AwkwardIds.FEW.orders(nodes, true);
    for (int index = 0; index < orders.size(); index++) {
      assertThat(LongStream.of(orders.get(index)).distinct().filter(id -> id >> 53 == 0))
          .hasSize(nodes);
    }
  }

  private static Init init(String algorithm, Topology net, Damage damage, int node, long... ids) {
    Conditions conditions = Conditions.DEFAULT.with(damage);
    return Init.of(new Configuration(Algorithms.named(algorithm), net, ids, conditions), node);
  }

  private static Reply parse(String reply) throws JsonProcessingException {
    return parse(reply, List.of(4L, 12L), Set.of());
  }

  private static Reply parse(String reply, List<Long> peers, Set<Integer> down)
      throws JsonProcessingException {
    return Reply.parse(Json.mapper().readTree(reply), peers, down);
  }
}
