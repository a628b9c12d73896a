package hustings.cli.programs;

import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import hustings.cli.Cli;
import hustings.model.network.Input;
import hustings.verify.json.Json;
import hustings.verify.program.Program;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Reply;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The Python and JavaScript helpers, as the {@code adapter} command hands them out. */
class HelpersTest {
  private static final Init NODE =
      new Init("node", 9, List.of(4L, 12L), List.of(4L, 9L, 12L), List.of(), Json.object());

  private static final String PYTHON =
      """
      import hustings
      import collections, dataclasses, enum, functools, itertools, logging, os, random, threading
      import importlib.util, other
      spec = importlib.util.spec_from_file_location("unlisted", other.__file__)
      unlisted = importlib.util.module_from_spec(spec); spec.loader.exec_module(unlisted)
      from pathlib import Path
      print("a banner", flush=True)
      Phase = enum.Enum("Phase", "ASLEEP AWAKE")

      class Slots:
          __slots__ = ("count",)

      @dataclasses.dataclass
      class Inner:
          owner: object
          votes: collections.Counter

      class Forgetful:
          count = 0
          def __getstate__(self): return {}

      def counter(n=0):
          def add():
              nonlocal n
              n += 1
          return add

      def remember(item, seen=[], *, more={}): seen.append(item)

      @functools.cache
      def registry(): return []

      @functools.lru_cache
      def bounded(key): return []

      TERM, TABLE, HERE, SLOTS, tick = 0, {"a": [], "b": 1}, Path(__file__), Slots(), counter()
      QUEUE, DICE, LOCK = collections.deque(), random.Random(1), threading.Lock()
      random.seed(1)
      %s

      class Mine(hustings.Node):
          votes = []
          def setup(self):
              self.forgetful, self.partial = Forgetful(), functools.partial(remember, [])
              self.default, self.one, self.two = lambda seen=[]: seen.append(1), [], []
              self.lock, self.log, self.dice = threading.Lock(), logging.getLogger(), random.Random(1)
              self.inner, self.names, self.phase = Inner(self, collections.Counter()), set(), Phase.ASLEEP
              self.slots, self.keys, self.callback, total = Slots(), {}, self.on_start, [0]
              self.slots.count, self.closure = 0, lambda: total.append(1)
          def on_start(self):
              os.write(1, b"past sys.stdout")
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
      console.log("a banner");
      class Secretive {
        static #made = 0;
        #count = 0;
        add() { this.#count++; }
        static make() { Secretive.#made++; }
      }
      const counter = (n = 0) => () => ++n;
      let term = 0;
      const table = { a: [], b: 1 }, tick = counter(), tock = counter(), secret = new Secretive();
      class Mine extends hustings.Node {
        static votes = [];
        #mine = 0;
        secret = new Secretive();
        closure = counter();
        bound = function () { this.n++; }.bind({ n: 0 });
        emitter = new EventEmitter();
        one = [];
        two = [];
        names = new Set();
        votes = new Map();
        inner = { owner: this, count: 0n, bytes: new Uint8Array(1) };
        async onStart() {
          await new Promise((resolve) => process.nextTick(resolve));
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
      %s
      hustings.run(Mine);
      """;

  private static final String IMPORTS =
      """
      import hustings from "./hustings.cjs";
      import EventEmitter from "node:events";
      import * as other from "./other.mjs";
      """;

  private static final String REQUIRES =
      """
      const hustings = require("./hustings.cjs");
      const EventEmitter = require("node:events");
      const other = require("./other.cjs");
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
        "self.raw = b'x'",
        "self.keys.update(a=1, b=2)",
        "self.keys.update(b=2, a=1)",
        "self.names.update([0, 8])",
        "self.names.update([8, 0])",
        "self.one = self.two",
        "self.one = ()",
        "self.forgetful.count += 1",
        "self.partial.args[0].append(1)",
        "self.default()",
        "self.default.calls = 1",
        "self.lock.acquire()",
        "self.init['peers'].pop()",
        "self.rest = iter([1, 2])",
        "self.rest = iter([1, 2]); next(self.rest)",
        "global TERM; TERM += 1",
        "global NEW; NEW = 1",
        "TABLE['a'].append(1)",
        "TABLE['a'] = TABLE.pop('a')",
        "SLOTS.count = 1",
        "QUEUE.append(1)",
        "DICE.random()",
        "LOCK.acquire()",
        "random.random()",
        "tick()",
        "remember(1)",
        "remember.calls = 1",
        "registry().append(1)",
        "registry().append(2)",
        "bounded(1).append(1)",
        "bounded(1).append(2)",
        "self.votes.append(1)",
        "Forgetful.count += 1",
        "other.add()",
        "unlisted.add()",
        "import late; late.add()",
        "import late; late.add(); late.add()");
  }

  @ParameterizedTest
  @ValueSource(strings = {"javascript", "commonjs"})
  void javaScriptStateShowsEveryChange(String language) {
    assertEachChangesState(
        language,
        "this.names.add('a')",
        "this.votes.set(1, 0)",
        "this.votes.set('1', 0)",
        "this.inner.count++",
        "this.inner.bytes[0]++",
        "this.best = -Infinity",
        "this.best = null",
        "this.peers.pop()",
        "this.keys = { a: 1, b: 2 }",
        "this.keys = { b: 2, a: 1 }",
        "this.one = this.two",
        "this.one = new Set()",
        "this.one[Symbol.for('s')] = 1",
        "this.#mine++",
        "this.secret.add()",
        "this.closure()",
        "this.bound()",
        "this.emitter.once('a', this.closure)",
        "this.emitter.on('a', this.closure)",
        "term++",
        "table.a.push(1)",
        "delete table.b",
        "tick()",
        "tock()",
        "tick.calls = 1",
        "secret.add()",
        "Secretive.make()",
        "Mine.votes.push(1)",
        "globalThis.extra = 1",
        "other.add()");
  }

  /** Each row has a module-level line, and what a node does to get 1 from it. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          python     |                                    | self.send(4, other.add())
          python     | IDS = itertools.count(1)           | self.send(4, next(IDS))
          python     | IDS = (n for n in range(1, 9))     | self.send(4, next(IDS))
          python     |                                    | registry().append(0); self.send(4, len(registry()))
          javascript |                                    | this.send(4, other.add())
          commonjs   |                                    | this.send(4, other.add())
          commonjs   | const ids = [1, 2, 3].values();    | this.send(4, ids.next().value)
          """)
  void noNodeInheritsGlobalsEvenWithItsOwnSnapshot(String language, String line, String change) {
    String snapshot =
        language.equals("python")
            ? "\nhustings.Node.snapshot = lambda self: 0"
            : "\nMine.prototype.snapshot = () => 0;";
    try (Program program = program(language, Objects.toString(line, "") + snapshot)) {
      for (int node = 0; node < 3; node++) {
        program.init(NODE);
        Reply reply = program.ask(message(change));
        assertThat(reply.sends().get(0).message()).hasToString("1");
        assertThat(reply.state()).hasToString("0");
      }
    }
  }

  /** The variables of a module that only has constants are not read again. */
  @ParameterizedTest
  @ValueSource(strings = {"let n = 0", "var n = 0", "const a = 0,\n  b = 0;\nlet [n] = [0]"})
  void aModuleWithNoEvalIsWatchedToo(String declaration) {
    program("javascript").close();
    String source =
        """
        const hustings = require("./hustings.cjs");
        %s;
        hustings.run(class extends hustings.Node { onStart() { [n] = [n + 1]; } });
        """;
    Path main = write(folder.resolve("plain.cjs"), source.formatted(declaration));
    try (Program program =
        new Program("plain", List.of("node", main.toString()), Duration.ofMinutes(1))) {
      Reply fresh = program.init(NODE);

      assertThat(program.ask(Input.START).state()).isNotNull().isNotEqualTo(fresh.state());
      assertThat(program.init(NODE)).isEqualTo(fresh);
    }
  }

  @ParameterizedTest
  @CsvSource({"missed_closure.cjs, '', 1, violated", "countdown.cjs, '', 0, holds"})
  void aCounterInAClosureIsSeen(String file, String options, int exit, String verdict)
      throws IOException {
    assertThat(Cli.run("adapter javascript --into", folder).exit()).isZero();
    Path copy = Files.copy(Programs.resource("cases/" + file), folder.resolve(file));
    Cli check =
        Programs.run(
            "check --topology complete:2 --ids 1,2 " + options, "node " + Programs.quoted(copy));

    assertThat(check.out()).startsWith(verdict).contains("state was trusted");
    assertThat(check.exit()).isEqualTo(exit);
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

  @ParameterizedTest
  @ValueSource(strings = {"DICE = random.Random()", "DICE, IDS = random.Random(), iter([])"})
  void anUnseededGeneratorAsksAgainAfterANodeSeededIt(String line) {
    try (Program program = program("python", line)) {
      Input toss = message("self.send(4, DICE.randrange(9)); DICE.seed(1)");
      for (long value : List.of(7L, 8L)) {
        program.init(NODE);

        assertThat(program.ask(toss, question -> value).sends().get(0).message())
            .hasToString("" + value);
      }
    }
  }

  @Test
  void whatCannotBeSeenMeansNoState() {
    assertNoState(
        "javascript",
        "this.x = new WeakMap()",
        "this.x = [1].values()",
        "this.x = (function* () {})()",
        "this.x = new Proxy({}, {})",
        "this.x = new Promise(() => {})",
        "new Promise((resolve) => { this.x = resolve; })");
    assertNoState("python", "self.x = (n for n in [1])", "global X; X = (n for n in [1])");
    try (Program python = program("python", "X = (n for n in [1])");
        Program javascript = program("commonjs", "const x = new WeakMap();")) {
      assertThat(python.init(NODE).state()).isNull();
      assertThat(javascript.init(NODE).state()).isNull();
    }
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

  /** Each gives a state of its own, the same in a new process, and the next node has none of it. */
  private void assertEachChangesState(String language, String... changes) {
    try (Program program = program(language)) {
      Reply fresh = program.init(NODE);
      Map<Object, String> states = new LinkedHashMap<>(Map.of(fresh.state(), "0"));
      for (String change : changes) {
        Object state = program.ask(message(change)).state();
        assertThat(state).as(change).isNotNull();
        assertThat(states.put(state, change)).as(change).isNull();
        assertThat(program.init(NODE)).as(change).isEqualTo(fresh);
      }
      program.finish();
      states.forEach(
          (state, change) -> {
            program.init(NODE);
            assertThat(program.ask(message(change)).state()).as(change).isEqualTo(state);
          });
    }
  }

  private void assertNoState(String language, String... changes) {
    try (Program program = program(language)) {
      for (String change : changes) {
        assertThat(program.init(NODE).state()).as(change).isNotNull();
        assertThat(program.ask(message(change)).state()).as(change).isNull();
      }
    }
  }

  private static Input message(String text) {
    return new Input.Receive(0, TextNode.valueOf(text));
  }

  private Program program(String language) {
    return program(language, "");
  }

  /** The test's program, with more module-level code. "javascript" is an ES module. */
  private Program program(String language, String more) {
    boolean python = language.equals("python");
    assertThat(Cli.run("adapter " + (python ? language : "javascript") + " --into", folder).exit())
        .isZero();
    for (String module : List.of("other.py", "late.py")) {
      write(folder.resolve(module), "n = 0\ndef add():\n  global n\n  n += 1\n  return n\n");
    }
    write(folder.resolve("other.mjs"), "let n = 0; export const add = () => ++n;");
    write(folder.resolve("other.cjs"), "let n = 0; exports.add = () => ++n;");
    Path main =
        switch (language) {
          case "python" -> write(folder.resolve("mine.py"), PYTHON.formatted(more));
          case "commonjs" ->
              write(folder.resolve("mine.cjs"), REQUIRES + JAVASCRIPT.formatted(more));
          default -> write(folder.resolve("mine.mjs"), IMPORTS + JAVASCRIPT.formatted(more));
        };
    List<String> command = List.of(python ? "python3" : "node", main.toString());
    return new Program(language, command, Duration.ofMinutes(1));
  }
}
