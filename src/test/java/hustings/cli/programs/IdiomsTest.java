package hustings.cli.programs;

import static hustings.cli.programs.Programs.quoted;
import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import hustings.verify.json.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Timers, chance, the clock and properties, as Python and JavaScript programs write them. */
class IdiomsTest {
  private static final String ONE = "check --topology complete:1 --ids 1";
  private static final String PAIR = "check --topology complete:2 --ids 1,2";
  private static final String INIT =
      "{'type':'init','id':1,'ports':1,'peers':[2],'members':[1,2]%s}";
  private static final String START = "{'type':'start'}";

  /** In both, line 6 is the start handler's and line 7 the module's. */
  private static final String PYTHON =
      """
      from time import sleep
      import hustings, datetime, logging, os, random, socket, subprocess, threading, time
      class Mine(hustings.Node):
          def win(self, when=True): self.leader = self.id if when else None
          def on_start(self):
              %s
      %s
      hustings.run(Mine)
      """;

  private static final String JAVASCRIPT =
      """
      const hustings = require("./hustings.cjs");
      class Mine extends hustings.Node {
        win(when = true) { this.leader = when ? this.id : null; }
        onTimeout() { this.win(); }
        async onStart() {
          %s } }
      %s
      hustings.run(Mine);
      """;

  @TempDir private Path folder;

  @BeforeEach
  void addTheHelpers() throws IOException {
    for (String helper : List.of("hustings.py", "hustings.cjs")) {
      Files.copy(Cli.ROOT.resolve("adapters").resolve(helper), folder.resolve(helper));
    }
  }

  @Test
  void theLanguagesOwnTimersAndCoinsAreChecked() throws IOException {
    String timer = file("cjs", Files.readString(Programs.resource("cases/native_timer.cjs")));
    String coin = file("py", Files.readString(Programs.resource("cases/coin_contention.py")));
    String path = "check --topology path:2 --ids 1,2 --starters all";

    assertSays("check --ids 1,2,3", timer, "violated", "mine.cjs:14");
    assertSays(path, coin + " random", "holds");
    assertSays(path, coin + " random bug", "violated");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          holds    | py  | self.win(self.choose(3) < 3)
          violated | py  | self.win(self.choose(3) < 2)
          violated | cjs | this.win(this.choose(3) < 2)
          violated | py  | self.win(random.randint(1, 16) != 6)
          holds    | py  | self.win(random.randrange(16) < 16)
          violated | py  | a = [1, 2, 3]; random.shuffle(a); self.win(a != [3, 1, 2])
          violated | py  | self.win(random.Random().choice('abc') != 'b')
          violated | py  | self.win(random.SystemRandom().choice('abc') != 'b')
          holds    | py  | self.win(random.Random(1).randrange(100) == 17)
          holds    | py  | random.seed(1); self.win(random.randrange(100) == 17)
          passed   | py  | self.win(random.randint(1, 1000) != 6)
          violated | py  | self.win(random.randint(1, 1000) != 1000)
          violated | py  | self.win(random.random() > 0)
          passed   | py  | threading.Timer(random.uniform(0.15, 0.3), self.win).start()
          violated | py  | t = threading.Timer(1, self.win); t.start(); t.cancel()
          passed   | cjs | setTimeout(() => this.win(), 150 + Math.random() * 150)
          passed   | cjs | this.setTimer('wait', 150 + Math.random() * 150)
          violated | cjs | this.win(Math.random() < 0.999999)
          violated | cjs | this.win(require('crypto').randomInt(5) !== 3)
          violated | cjs | clearTimeout(require('node:timers').setTimeout(() => this.win(), 5))
          holds    | cjs | await require('timers/promises').setTimeout(5); this.win()
          holds    | cjs | for await (const _ of require('timers/promises').setInterval(5)) break; this.win()
          holds    | cjs | await require('fs').promises.readFile(__filename); this.win()
          holds    | cjs | setTimeout(() => this.win(false), 5); setTimeout(() => this.win(), 5)
          holds    | cjs | let n = 0; const t = setInterval(() => ++n > 4 && (clearInterval(t), this.win()), 5)
          violated | cjs | let n = 0; this.win(); setInterval(() => n < 9 && this.win(++n < 9), 5)
          holds    | cjs | const beat = () => { this.win(); this.t = setTimeout(beat, 5); }; beat()
          holds    | py  | self.win(); self.t = threading.Timer(0.1, self.on_start); self.t.start()
          holds    | py  | logging.warning('up'); self.win()
          holds    | cjs | console.log(`${new Date().toISOString()} t=${Date.now()}`); this.win()
          """)
  void aNodeAlone(String verdict, String language, String start) {
    assertSays(ONE, node(language, start, ""), verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          py  | self.win(LUCK < 3)   | LUCK = random.randrange(3)
          cjs | this.win(luck < 3)   | const luck = require('crypto').randomInt(3);
          """)
  void eachNodeDrawsForItselfAsTheProgramLoads(String language, String start, String module)
      throws Exception {
    String chosen = "{'type':'chosen','value':%d}";
    String init = INIT.formatted("");
    node(language, start, module);
    List<JsonNode> said = talk(language, init, chosen.formatted(0), init, chosen.formatted(2));

    assertThat(said.get(2)).isEqualTo(said.get(0)).hasToString("{\"choose\":3}");
    assertThat(said.get(3).get("state")).isNotNull().isNotEqualTo(said.get(1).get("state"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          starts a thread  | py  | threading.Thread(target=print).start()
          opens a socket   | py  | socket.socket()
          starts a process | py  | subprocess.run('true')
          starts a process | py  | os.system('true')
          sleeps           | py  | sleep(0.01)
          waits for        | py  | threading.Event().wait(0.01)
          reads the system | py  | import uuid; uuid.uuid4()
          starts a thread  | cjs | new (require('worker_threads').Worker)('', { eval: true })
          opens a socket   | cjs | require('net').createServer().listen(0, '127.0.0.1').close()
          opens a socket   | cjs | require('dgram').createSocket('udp4')
          starts a process | cjs | require('child_process').spawn('true')
          starts a process | cjs | require('child_process').execSync('true')
          sleeps           | cjs | Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1)
          """)
  void anEscapeCannotBeCaught(String what, String language, String line) throws Exception {
    String caught =
        language.equals("py")
            ? "try: %s\n        except BaseException: pass"
            : "try { %s } catch {}";
    node(language, caught.formatted(line), "");

    assertThat(talk(language, INIT.formatted(""), START).get(1).path("escaped").asText())
        .startsWith("mine." + language + ":6: " + what);
  }

  @Test
  void anEsModuleThatAwaitsRunIsLoadedAgainForEachDraw() {
    String source =
        """
        import { setTimeout as later } from "node:timers";
        import hustings from "./hustings.cjs";
        const wait = 150 + Math.random() * 150;
        await hustings.run(class extends hustings.Node {
          onStart() { later(() => (this.leader = wait < 299 ? this.id : null), wait); }
        });
        """;

    assertSays(ONE, file("mjs", source), "violated: completion");
  }

  @Test
  void aPrintedTimestampIsNoEscape() {
    String log = "def log():\n  print(f'{datetime.datetime.now()} up', round(time.time()))";

    assertSays(ONE, node("py", "log(); self.win()", log), "holds");
  }

  @Test
  void anEscapeIsBrokenEvenAsTheProgramLoads() {
    assertSays(ONE, node("py", "self.win()", "time.sleep(0.01)"), "broken", "mine.py:7: sleeps");
    String child = "require('child_process').execSync('true');";
    assertSays(ONE, node("cjs", "this.win()", child), "broken", "mine.cjs:7: starts a process");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          py  | t = time.monotonic(); threading.Timer(2, lambda: self.win(time.monotonic() - t == 2)).start()
          py  | n = datetime.datetime.now; t = n(); threading.Timer(2, lambda: self.win((n() - t).seconds == 2)).start()
          py  | print(self.win(time.time()))
          cjs | const t = Date.now(); setTimeout(() => this.win(new Date() - t === 70), 70)
          cjs | console.log(this.win(performance.now() >= 0))
          """)
  void theClockWorksInARunButNotInACheck(String language, String start) {
    String program = node(language, start, "");

    assertSays("run --topology complete:1 --ids 1", program, "passed");
    assertSays(ONE, program, "broken", "mine." + language + ":6");
  }

  @Test
  void propertiesAndParametersInPython() {
    assertProperties(
        file(
            "py",
            """
            import enum, hustings
            Role = enum.Enum("Role", "ASLEEP AWAKE")
            class Mine(hustings.Node):
                declares = {"starts": "all", "parameters": {"most": 2}}
                def setup(self): self.role, self.heard, self.by = Role.ASLEEP, {self.id}, {}
                def on_start(self): self.role = Role.AWAKE; self.set_timer("wait", 10, 20)
                def on_timeout(self, name): self.broadcast(0)
                def on_message(self, message, sender):
                    self.heard.add(sender); self.by[sender] = (1, 2); self.leader = max(self.heard)
                def is_awake(self): return self.role is Role.AWAKE
            @hustings.always
            def few(nodes): return all(len(n.heard | {n.id}) <= n.parameters["most"] for n in nodes)
            @hustings.eventually("awake")
            def _(nodes): return all(n.is_awake() and n.by[n.reaches[-1]] == (1, 2) for n in nodes)
            hustings.sometimes("apart", lambda nodes: len({n.role for n in nodes}) == 2)
            hustings.run(Mine)
            """));
  }

  @Test
  void propertiesAndParametersInJavaScript() {
    assertProperties(
        file(
            "cjs",
            """
            const hustings = require("./hustings.cjs");
            class Mine extends hustings.Node {
              static declares = { starts: "all", parameters: { most: 2 } };
              role = "asleep"; heard = new Set([this.id]); by = new Map();
              onStart() { this.role = "awake"; this.setTimer("wait", 10, 20); }
              onTimeout() { this.broadcast(0); }
              onMessage(message, sender) {
                this.by.set(sender, [1]); this.leader = Math.max(...this.heard.add(sender));
              }
              get isAwake() { return this.role === "awake"; }
            }
            hustings.always("few", (nodes) => nodes.every((n) => n.heard.size <= n.parameters.most));
            hustings.eventually("awake", (all) => all.every((n) => n.isAwake && n.by.has(n.reaches.at(-1))));
            hustings.sometimes("apart", ([one, two]) => one.role !== two.role);
            hustings.run(Mine);
            """));
  }

  private static void assertProperties(String program) {
    assertSays(PAIR, program, "holds", "few", "awake", "apart");
    assertSays(PAIR + " --set most=1", program, "violated: few");
  }

  @ParameterizedTest
  @ValueSource(strings = {"py", "cjs"})
  void termsAndDisksAreSentOnlyByNodesThatUseThem(String language) throws Exception {
    boolean python = language.equals("py");
    String start =
        python
            ? "self.term = (self.stored or 0) + 1; self.stored = self.term"
            : "this.stored = this.term = (this.stored ?? 0) + 1;";
    node(language, start, "");
    JsonNode plain = talk(language, INIT.formatted("")).get(0);
    node(
        language,
        start,
        python
            ? "Mine.declares, Mine.stands, Mine.votes = {'leadership': 'per-term'}, False, set()"
            : "Mine.declares = { leadership: 'per-term' }; Mine.prototype.stands = false;");
    String init = INIT.formatted("");
    List<JsonNode> said = talk(language, INIT.formatted(",'stored':4"), START, init);

    assertThat(plain.fieldNames()).toIterable().doesNotContain("term", "stored", "votes", "stands");
    assertThat(said.get(0).get("stands")).hasToString("false");
    assertThat(said.get(1).get("term")).isEqualTo(said.get(1).get("stored")).hasToString("5");
    assertThat(said.get(2).fieldNames()).toIterable().doesNotContain("stored", "votes");
  }

  @Test
  void aFunctionThatBlocks() throws IOException {
    String right = Files.readString(Cli.ROOT.resolve("examples/python/blocking_ring.py"));
    String wrong = right.replace("mine = first", "mine = second");

    assertSays("check --ids 3,1,4,2", file("py", right), "holds", "state was trusted");
    assertSays("check --ids 3,1,4,2", file("py", wrong), "violated");
  }

  /** Only a loop's iterator, or a list that is half built, tells these nodes' states apart. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          holds    | for _ in [0] * 5: node.receive(timeout=1)
          holds    | [node.receive(timeout=1) for _ in [0] * 5]
          violated | while node.receive(timeout=1): pass
          violated | for _ in iter(int, 1): node.receive(timeout=1)
          """)
  void whereAFunctionIsBelongsToItsState(String verdict, String wait) {
    String source = "import hustings\ndef f(node):\n  %s\n  node.leader = 1\nhustings.run(f)";

    assertSays(ONE, file("py", source.formatted(wait)), verdict, "state was trusted");
  }

  @Test
  void aFunctionMayTimeOutAndCatchEverything() {
    String source =
        """
        import hustings
        def elect(node):
            node.leader = max(node.members)
            while node.leader == node.id:
                node.broadcast("alive")
                node.receive(timeout=0.1)
            while True:
                try:
                    if node.receive(timeout=%s)[0] is None:
                        node.leader = node.id
                except:
                    pass
        hustings.run(elect, declares={"leadership": "eventual"})
        """;

    assertSays(PAIR + " --starters all", file("py", source.formatted(0.2)), "holds");
    assertSays(PAIR + " --starters all", file("py", source.formatted(0.1)), "violated");
  }

  private static void assertSays(String line, String program, String verdict, String... texts) {
    Cli cli = Programs.run(line, program);
    assertThat(cli.out()).as("%s", cli).startsWith(verdict);
    for (String text : texts) {
      assertThat(cli.out()).contains(text);
    }
  }

  private String node(String language, String start, String module) {
    return file(language, (language.equals("py") ? PYTHON : JAVASCRIPT).formatted(start, module));
  }

  /** Writes the program, and gives its command. */
  private String file(String language, String source) {
    write(folder.resolve("mine." + language), source);
    return command(language);
  }

  private String command(String language) {
    String runner = language.equals("py") ? "python3 -B " : "node ";
    return runner + quoted(folder.resolve("mine." + language));
  }

  /** The program's answers to some lines, in which a single quote stands for a double one. */
  private List<JsonNode> talk(String language, String... lines) throws Exception {
    Path input = write(folder.resolve("input"), String.join("\n", lines).replace('\'', '"') + "\n");
    Process process =
        new ProcessBuilder("sh", "-c", command(language))
            .redirectInput(input.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<JsonNode> answers = new ArrayList<>();
    for (String line : process.inputReader(StandardCharsets.UTF_8).lines().toList()) {
      answers.add(Json.mapper().readTree(line));
    }
    process.waitFor();
    return answers;
  }
}
