package hustings.cli.programs;

import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.resource;
import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import hustings.Shell;
import hustings.cli.Cli;
import hustings.model.network.Input;
import hustings.verify.json.Json;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.program.Program;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Reply;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Go helper, as the {@code adapter} command hands it out. */
@Tag("libraries")
class GoHelperTest {
  private static final Init NODE =
      new Init("node", 9, List.of(4L, 12L), List.of(4L, 9L, 12L), List.of(), Json.object());
  private static final String INIT =
      "{'type':'init','id':9,'ports':2,'peers':[4,12],'members':[4,9,12]}";

  @TempDir static Path folder;
  private static Path probe;

  @BeforeAll
  static void buildTheProbe() throws Exception {
    probe = build(Files.readString(resource("programs/go/probe.go")));
  }

  @Test
  void stateShowsEveryChangeAndIsTheSameInEveryProcess() {
    String changes =
        "log,number,real,text,other text,empty,equal lists,one list,maps,equal objects,one object,"
            + "cycle,own field,own number,int,uint,function,up,down,method of one,method of two,"
            + "members,term";
    try (Program program = probe()) {
      Reply fresh = program.init(NODE);
      Map<JsonNode, String> states = new LinkedHashMap<>();
      for (String change : changes.split(",", -1)) {
        JsonNode state = program.ask(message(change)).state();
        assertThat(state).as(change).isNotNull();
        assertThat(states.put(state, change)).as(change).isNull();
        assertThat(program.init(NODE)).as(change).isEqualTo(fresh);
      }
      assertThat(states).containsEntry(fresh.state(), "log");
      program.finish();
      states.forEach(
          (state, change) -> {
            program.init(NODE);
            assertThat(program.ask(message(change)).state()).as(change).isEqualTo(state);
          });
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"closure", "method of another", "channel", "pointer keys"})
  void whatCannotBeReadGivesNoState(String change) {
    try (Program program = probe()) {
      assertThat(program.init(NODE).state()).isNotNull();
      assertThat(program.ask(message(change)).state()).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "timer, .library.timer holds a real timer",
    "clock, .library.since holds the real time",
    "goroutine, probe.go:52: starts a goroutine",
    "draw, draws from math/rand",
    "unexported, JSON leaves out the field pair.a"
  })
  void whatHustingsCannotControlIsBroken(String change, String reason) {
    try (Program program = probe()) {
      program.init(NODE);
      assertThatThrownBy(() -> program.ask(message(change)))
          .isInstanceOf(BrokenProgramException.class)
          .hasMessageContaining(reason);
    }
  }

  @Test
  void effectsAreInTheReplyInOneOrder() throws Exception {
    List<JsonNode> replies =
        talk(probe, "", INIT, receive("effects"), "{'type':'chosen','value':2}");
    assertThat(replies.get(1)).isEqualTo(json("{'choose':3}"));
    assertThat((JsonNode) ((ObjectNode) replies.get(2)).without("state"))
        .isEqualTo(
            json(
                """
                {'send':[{'to':4,'message':1},{'to':12,'message':1},{'port':1,'message':2}],
                 'set':{'b':[2,3]},'periodic':{'c':5},'cancel':['a'],
                 'leader':12,'candidate':true,'stored':2}"""));
    JsonNode restarted = talk(probe, "", INIT.replace("}", ",'stored':2}")).get(0);
    assertThat(restarted.at("/state/number").asInt()).isEqualTo(2);
  }

  @Test
  void aPropertySeesAWholeCopyInAnotherProcess() throws Exception {
    List<String> lines = new ArrayList<>(List.of(INIT));
    for (String change : "real,text,maps,cycle,own field,int,one list,number".split(",", -1)) {
      lines.add(receive(change));
    }
    List<JsonNode> replies = talk(probe, "properties", lines.toArray(String[]::new));
    for (int last = replies.size() - 2; last < replies.size(); last++) {
      String question =
          "{'type':'property','name':'copied','nodes':[{'live':false},{'live':true,'leader':4,'state':%s}]}"
              .formatted(replies.get(last).get("view"));
      assertThat(talk(probe, "properties", question).get(0).get("holds").asBoolean())
          .isEqualTo(last == replies.size() - 1);
    }
  }

  /** None of these leaves anything in the node, and each would give a wrong verdict. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          time.AfterFunc(1, n.OnStart) | mine.go:7: sets a real timer
          votes[sender] = true         | mine.go:7: changes votes, which outlives the node
          """)
  void theSourceShowsTheRest(String statement, String reason) throws Exception {
    Path node =
        build(
            """
            package main
            import "time"
            type Mine struct{ HustingsNode }
            var votes = map[int]bool{}
            func (n *Mine) OnStart() { votes := 0; votes++ }
            func (n *Mine) OnMessage(m int, sender int) { n.count(sender) }
            func (n *Mine) count(sender int) { %s }
            func main() { time.Sleep(0); hustings.Run(new(Mine), nil) }
            """
                .formatted(statement));
    assertThat(talk(node, "", INIT).get(0).path("escaped").asText()).startsWith(reason);
  }

  @Test
  @Tag("long")
  void raftHoldsUnlessTheVoteIsLeftOffTheDisk() throws Exception {
    String raft = Files.readString(Cli.ROOT.resolve("examples/go/raft.go"));
    Cli right = Programs.run("check", quoted(build(raft)));
    assertThat(right.out()).as("%s", right).startsWith("holds");
    String forgetful = raft.replace("Disk{term, vote}", "Disk{term, hustings.None}");
    assertThat(Programs.run("check", quoted(build(forgetful))).out())
        .startsWith("violated: one-per-term");
  }

  private static Path build(String source) throws Exception {
    Path own = Files.createTempDirectory(folder, "go");
    write(own.resolve(source.contains("type Probe") ? "probe.go" : "mine.go"), source);
    assertThat(Cli.run("adapter go --into", own).exit()).isZero();
    Shell built = Shell.run(own, "go build -o node *.go");
    assertThat(built.exit()).as(built.output()).isZero();
    return own.resolve("node");
  }

  private static Program probe() {
    return new Program("probe", List.of(probe.toString()), Duration.ofMinutes(1));
  }

  private static List<JsonNode> talk(Path node, String argument, String... lines) throws Exception {
    write(folder.resolve("lines"), String.join("\n", lines).replace('\'', '"') + "\n");
    Shell shell = Shell.run(folder, quoted(node) + " " + argument + " <lines 2>/dev/null");
    return Json.mapper().readerFor(JsonNode.class).<JsonNode>readValues(shell.output()).readAll();
  }

  private static JsonNode json(String text) throws Exception {
    return Json.mapper().readTree(text.replace('\'', '"'));
  }

  private static String receive(String text) {
    return "{'type':'receive','port':0,'from':4,'message':'" + text + "'}";
  }

  private static Input message(String text) {
    return new Input.Receive(0, TextNode.valueOf(text));
  }
}
