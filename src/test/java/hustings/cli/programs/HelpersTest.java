package hustings.cli.programs;

import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import hustings.cli.Cli;
import hustings.model.network.Input;
import hustings.verify.Json;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.program.Init;
import hustings.verify.program.Program;
import hustings.verify.program.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Python and JavaScript helpers, as the {@code adapter} command hands them out. */
class HelpersTest {
  private static final Init NODE =
      new Init("node", 9, List.of(4L, 12L), List.of(4L, 9L, 12L), List.of(), Json.object());

  private static final String PYTHON =
      """
      import hustings
      import collections, dataclasses, enum, logging, os, random, threading
      print("a banner", flush=True)
      Phase = enum.Enum("Phase", "ASLEEP AWAKE")

      class Slots:
          __slots__ = ("count",)

      @dataclasses.dataclass
      class Inner:
          owner: object
          votes: collections.Counter

      class Mine(hustings.Node):
          def setup(self):
              self.lock, self.log, self.dice = threading.Lock(), logging.getLogger(), random.Random(1)
              self.inner, self.names, self.phase = Inner(self, collections.Counter()), set(), Phase.ASLEEP
              self.slots, self.keys, self.callback, total = Slots(), {}, self.on_start, [0]
              self.slots.count, self.closure = 0, lambda: total.append(1)
          def on_start(self):
              os.system("echo from a child")
              message = {"n": 1}
              self.send(4, message)
              message["n"] = 2
              self.broadcast(message, except_port=0)
              self.set_timer("a", 5); self.cancel_timer("a")
              self.cancel_timer("b"); self.set_timer("b", 6)
              self.set_periodic("c", 7)
          def on_message(self, change, sender):
              exec(change)
          def on_link_down(self, peer):
              self.leader = peer
          def on_timeout(self, name):
              self.candidate = name == "b"
      hustings.run(Mine)
      """;

  private static final String JAVASCRIPT =
      """
      import hustings from "./hustings.cjs";
      console.log("a banner");
      class Secretive { #count = 0; add() { this.#count++; } }
      class Mine extends hustings.Node {
        names = new Set();
        votes = new Map();
        inner = { owner: this, count: 0n, bytes: new Uint8Array(1) };
        async onStart() {
          await new Promise((resolve) => setTimeout(resolve, 1));
          process.stdout.write("no newline");
          const message = { n: 1 };
          this.send(4, message);
          message.n = 2;
          this.broadcast(message, 0);
          this.setTimer("a", 5); this.cancelTimer("a");
          this.cancelTimer("b"); this.setTimer("b", 6);
          this.setPeriodic("c", 7);
        }
        onMessage(change) { eval(change); }
        onLinkDown(peer) { this.leader = peer; }
        onTimeout(name) { this.candidate = name === "b"; }
      }
      hustings.run(Mine);
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"python", "javascript"})
  void effectsArriveAndPrintingDoesNot(String language) {
    try (Program program = program(language)) {
      Reply fresh = program.init(NODE);
      Reply start = program.ask(Input.START);

      assertThat(start.toString())
          .startsWith(
              """
              {"send":[{"port":0,"message":{"n":1}},{"port":1,"message":{"n":2}}],\
              "set":{"b":6},"periodic":{"c":7},"cancel":["a"],""");
      assertThat(start.state()).isNotNull().isEqualTo(fresh.state());
      assertThat(program.ask(new Input.Notice(1, false)).leader()).hasValue(12);
      assertThat(program.ask(new Input.Timeout("b")).candidate()).isTrue();
      program.finish();
      assertThat(program.init(NODE)).isEqualTo(fresh);
    }
  }

  @Test
  void pythonStateShowsEveryChange() {
    assertEachChangesState(
        "python",
        "self.names.add('a')",
        "self.inner.votes[4] += 1",
        "self.phase = Phase.AWAKE",
        "self.slots.count += 1",
        "self.keys[1] = 0",
        "self.keys['1'] = 0",
        "self.dice.random()",
        "self.closure()",
        "self.callback = self.on_round",
        "self.members.remove(4)",
        "self.raw = b'x'");
  }

  @Test
  void javaScriptStateShowsEveryChange() {
    assertEachChangesState(
        "javascript",
        "this.names.add('a')",
        "this.votes.set(1, 0)",
        "this.votes.set('1', 0)",
        "this.inner.count++",
        "this.inner.bytes[0]++",
        "this.best = -Infinity",
        "this.best = null",
        "this.peers.pop()");
  }

  @ParameterizedTest
  @ValueSource(strings = {"python", "javascript"})
  void anyTextSurvivesTheWayThereAndBack(String language) {
    String text = "\u00e9\u2028\ud83d\ude00";
    try (Program program = program(language)) {
      program.init(NODE);
      String self = language.equals("python") ? "self" : "this";
      Reply reply = program.ask(message(self + ".send(4, '" + text + "')"));

      assertThat(reply.sends().get(0).message()).isEqualTo(TextNode.valueOf(text));
    }
  }

  @Test
  void stateThatCannotBeSeenIsRefused() {
    assertRefused("javascript", "this.secret = new Secretive()", "has #private fields");
    assertRefused("javascript", "this.secret = new WeakMap()", "define snapshot()");
    assertRefused("python", "self.secret = iter([1])", "override snapshot()");
  }

  @Test
  void adapterKeepsAFileThatWasChanged() throws IOException {
    assertThat(Cli.run("adapter python --into", folder).exit()).isZero();
    assertThat(Cli.run("adapter python --into", folder).exit()).isZero();
    Path helper = write(folder.resolve("hustings.py"), "# mine");

    assertThat(Cli.run("adapter python --into", folder).exit()).isEqualTo(2);
    assertThat(helper).hasContent("# mine");
    assertThat(Cli.run("adapter python --force --into", folder).exit()).isZero();
    assertThat(helper).hasContent(Files.readString(Cli.ROOT.resolve("adapters/hustings.py")));
  }

  private void assertEachChangesState(String language, String... changes) {
    try (Program program = program(language)) {
      Set<Object> states = new HashSet<>(Set.of(program.init(NODE).state()));
      for (String change : changes) {
        program.init(NODE);
        assertThat(states.add(program.ask(message(change)).state())).as(change).isTrue();
      }
    }
  }

  private void assertRefused(String language, String change, String advice) {
    try (Program program = program(language)) {
      program.init(NODE);
      assertThatThrownBy(() -> program.ask(message(change)))
          .isInstanceOf(BrokenProgramException.class)
          .hasMessageContaining(advice);
    }
  }

  private static Input message(String text) {
    return new Input.Receive(0, TextNode.valueOf(text));
  }

  private Program program(String language) {
    assertThat(Cli.run("adapter " + language + " --into", folder).exit()).isZero();
    List<String> command =
        language.equals("python")
            ? List.of("python3", write(folder.resolve("mine.py"), PYTHON).toString())
            : List.of("node", write(folder.resolve("mine.mjs"), JAVASCRIPT).toString());
    return new Program(language, command, Duration.ofMinutes(1));
  }
}
