package hustings.verify.logs;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.Raft;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.verify.Progress;
import hustings.verify.Verdict;
import hustings.verify.conformance.Heartbeats;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.logs.Validation.Report;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.QuorumPlanner;
import hustings.verify.scope.Sweep;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValidationTest {
  private static final Conditions RELIABLE = Conditions.DEFAULT;
  private static final int SEEDS = Integer.getInteger("hustings.seeds", 4);

  @TempDir Path folder;

  private List<String> log;

  @BeforeEach
  void readTheStoredSample() throws IOException {
    log = Logs.storedSample();
  }

  @Test
  void aVersion1LogOpens() throws IOException {
    Report report = validate(RELIABLE);
    assertThat(report.result().verdict()).isEqualTo(Verdict.PASSED);
    assertThat(report.result().figure("lines")).isEqualTo(8);
  }

  @Test
  void aRestartedNodeMustRememberItsVote() throws IOException {
    Algorithm<?, ?> raft = Algorithms.named("raft");
    Conditions lossy = RELIABLE.with(Links.LOSSY);
    String before =
"""
{"node":1,"type":"init","version":1,"id":1,"peers":[2,3]}
{"node":2,"type":"init","version":1,"id":2,"peers":[1,3]}
{"node":3,"type":"init","version":1,"id":3,"peers":[1,2]}
{"node":1,"type":"start"}
{"node":2,"type":"start"}
{"node":3,"type":"start"}
{"node":1,"type":"timeout","name":"election","term":1,"send":[{"to":2,"message":ASK},{"to":3,"message":ASK}]}
{"node":3,"type":"timeout","name":"election","term":1,"send":[{"to":1,"message":ASK},{"to":2,"message":ASK}]}
{"node":2,"type":"receive","from":1,"message":ASK,"term":1,"send":[{"to":1,"message":VOTE}]}
{"node":1,"type":"receive","from":2,"message":VOTE,"leader":1,"send":[{"to":2,"message":BEAT},{"to":3,"message":BEAT}]}
{"node":2,"type":"init","version":1,"id":2,"peers":[1,3],"term":1}
{"node":2,"type":"start"}
""";
    String refuses =
"""
{"node":2,"type":"receive","from":3,"message":ASK}
{"node":2,"type":"receive","from":1,"message":BEAT,"leader":1}
{"node":2,"type":"receive","from":1,"message":BEAT}
""";
    String grants =
"""
{"node":2,"type":"receive","from":3,"message":ASK,"send":[{"to":3,"message":VOTE}]}
""";
    assertThat(validate(raft, raftLines(before + refuses), lossy).result().verdict())
        .isEqualTo(Verdict.PASSED);
    assertThat(validate(raft, raftLines(before), lossy).result().verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(validate(raft, raftLines(before + grants), lossy).details().path("line").intValue())
        .isEqualTo(13);
    String termLost = before.replace("[1,3],\"term\":1", "[1,3]");
    assertThat(
            validate(raft, raftLines(termLost + refuses), lossy).details().path("line").intValue())
        .isEqualTo(11);
  }

  private static List<ObjectNode> raftLines(String text) throws IOException {
    String whole =
        text.replace("ASK", Wire.message(new Raft.RequestVote(1, 0)).toString())
            .replace("VOTE", Wire.message(new Raft.Vote(1)).toString())
            .replace("BEAT", Wire.message(new Raft.Heartbeat(1)).toString());
    return Json.mapper().readerFor(ObjectNode.class).<ObjectNode>readValues(whole).readAll();
  }

  static Stream<String> names() {
    return Algorithms.all().stream().map(algorithm -> algorithm.spec().name());
  }

  @ParameterizedTest
  @MethodSource("names")
  void everySimulatedRunIsExplainedAndNoPrefixOfItsLogsIsViolated(String name) throws IOException {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    for (int seed = 0; seed < SEEDS; seed++) {
      for (Conditions conditions : conditions(algorithm.spec())) {
        Configuration configuration = configuration(algorithm, conditions, seed);
        List<ObjectNode> lines = new ArrayList<>();
        Run run = SimulatedLog.write(configuration, Schedule.skewed(seed), 2_000, lines::add);
        // With the nodes one after another, the order of lines gives nothing away.
        lines.sort(Comparator.comparing(line -> line.get("node").longValue()));
        Report whole = validate(algorithm, lines, conditions);
        String context = "seed " + seed + ", " + run.result().scope() + ": " + whole;
        assertThat(whole.details().has("line")).as(context).isFalse();
        // A node that leaves with no neighbour to notice looks like one whose log was cut short.
        // So does one that crashes under a quorum, where nobody is told.
        boolean mayLeaveUnseen =
            !conditions.damage().absent().isEmpty()
                || (algorithm.spec().quorum() && conditions.budget().allows(Fault.CRASH));
        if (run.verdict() == Verdict.PASSED && !mayLeaveUnseen) {
          assertThat(whole.result().verdict()).as(context).isEqualTo(Verdict.PASSED);
        }
        if (conditions.budget().isSpent() && run.verdict() == Verdict.PASSED) {
          Report cut = validate(algorithm, cutShort(lines, new Random(seed)), conditions);
          assertThat(cut.result().verdict())
              .as(context + "\ncut: " + cut)
              .isNotEqualTo(Verdict.VIOLATED);
        }
      }
    }
  }

  /** In these runs a fault falls before any line calls for it, which only the last resort tries. */
  @ParameterizedTest
  @ValueSource(ints = {63, 88})
  void aFaultThatNoLineWaitsForIsFound(int seed) throws IOException {
    Conditions changes = RELIABLE.with(Budget.of(Fault.CHANGE, 2));
    List<ObjectNode> lines = new ArrayList<>();
    SimulatedLog.write(
        configuration(new Manet(), changes, seed), Schedule.skewed(seed), 2_000, lines::add);
    assertThat(validate(new Manet(), lines, changes).details().has("line")).isFalse();
  }

  private static List<ObjectNode> cutShort(List<ObjectNode> lines, Random random) {
    Set<Long> ended = new HashSet<>();
    List<ObjectNode> kept = new ArrayList<>();
    for (ObjectNode line : lines) {
      if (!line.has("version") && random.nextInt(8) == 0) {
        ended.add(line.get("node").longValue());
      }
      if (!ended.contains(line.get("node").longValue())) {
        kept.add(line);
      }
    }
    return kept;
  }

  private static List<Conditions> conditions(Spec spec) {
    Conditions links = spec.survives(Fault.REORDERING) ? RELIABLE.unordered() : RELIABLE;
    List<Conditions> all =
        new ArrayList<>(List.of(RELIABLE, links, RELIABLE.with(Budget.of(Fault.LOSS, 1))));
    if (spec.survives(Fault.DUPLICATE)) {
      all.add(links.with(Budget.of(Fault.DUPLICATE, 2)));
      all.add(RELIABLE.with(Budget.of(Fault.LOSS, 1).with(Fault.DUPLICATE, 2)));
    }
    if (spec.survives(Fault.RECOVERY)) {
      all.add(RELIABLE.with(Budget.of(Fault.CRASH, 2).with(Fault.RECOVERY, 1)));
    }
    if (spec.hasTerms()) {
      all.add(QuorumPlanner.usual(spec).with(Terms.UNBOUNDED));
    }
    if (spec.survives(Fault.CHANGE)) {
      all.add(RELIABLE.with(Budget.of(Fault.CHANGE, 2)));
      Damage absent = new Damage(List.of(), List.of(), List.of(1), List.of());
      all.add(RELIABLE.with(Budget.of(Fault.CHANGE, 2)).with(absent));
    }
    if (spec.survives(Fault.PRIOR_DAMAGE)) {
      all.add(links.with(Damage.crashedNode(1)));
      all.add(links.with(Damage.downLink(1)));
    }
    if (spec.knows(Knowledge.FAILED_LEADER)) {
      all.add(links.with(Damage.failedLeader(2)));
    }
    return all;
  }

  private static Configuration configuration(
      Algorithm<?, ?> algorithm, Conditions conditions, int seed) {
    String network =
        switch (algorithm.spec().networks()) {
          case HIVE -> seed % 4 == 3 ? "honeycomb:2" : "hive:1";
          case COMPLETE -> "complete:" + (3 + seed % 2);
          case ONE_WAY_RING, RING -> "ring:" + (1 + seed % 6);
          case CONNECTED, ANY ->
              !conditions.damage().absent().isEmpty()
                  ? "graph:4:0-2,2-3"
                  : seed % 2 == 0 ? "ring:" + (2 + seed % 5) : "tree:5";
        };
    return new Sweep(
            algorithm,
            network,
            TopologySpecs.parse(network),
            IdOrders.random(seed),
            conditions,
            Set.of())
        .get(0);
  }

  /** With no faults, a change to the input or output of any one line leaves no legal execution. */
  @ParameterizedTest
  @MethodSource("names")
  void aChangedLineIsTheOneThatIsNamed(String name) throws IOException {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    List<ObjectNode> lines = new ArrayList<>();
    SimulatedLog.write(
        configuration(algorithm, RELIABLE, 2), Schedule.random(2), 2_000, lines::add);
    for (int index = 0; index < lines.size(); index += 1 + lines.size() / 8) {
      List<ObjectNode> changed = new ArrayList<>(lines);
      ObjectNode line = lines.get(index).deepCopy();
      changed.set(
          index,
          line.has("message") && index % 2 == 0
              ? line.put("message", "forged")
              : line.put("leader", 777));
      Report report = validate(algorithm, changed, RELIABLE);
      assertThat(report.result().verdict()).as(report.toString()).isEqualTo(Verdict.VIOLATED);
      assertThat(report.details().path("line").intValue())
          .as(report.toString())
          .isEqualTo(index + 1);
    }
  }

  /** Such a log may still be legal, so all that is certain is that it gets a verdict. */
  @ParameterizedTest
  @MethodSource("names")
  void aLogWithALineMovedDroppedOrRepeatedIsJudged(String name) throws IOException {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    Random random = new Random(1);
    Set<Verdict> verdicts = new HashSet<>();
    for (int seed = 0; seed < SEEDS; seed++) {
      for (Conditions conditions : conditions(algorithm.spec())) {
        Configuration configuration = configuration(algorithm, conditions, seed);
        List<ObjectNode> lines = new ArrayList<>();
        SimulatedLog.write(configuration, Schedule.skewed(seed), 60, lines::add);
        int inits = (int) lines.stream().takeWhile(line -> line.has("version")).count();
        if (lines.size() > inits && conditions.damage().absent().isEmpty()) {
          int from = random.nextInt(inits, lines.size());
          ObjectNode line = random.nextBoolean() ? lines.get(from) : lines.remove(from);
          if (random.nextInt(4) > 0) {
            lines.add(random.nextInt(inits, lines.size() + 1), line);
          }
          verdicts.add(validate(algorithm, lines, conditions).result().verdict());
        }
      }
    }
    assertThat(verdicts).contains(Verdict.VIOLATED);
  }

  @Test
  void aWrongReplyShowsWhatWasExpected() throws IOException {
    log.set(6, log.get(6).replace(",\"leader\":9", ""));
    Report report = assertViolatedAt(7, "does something else", RELIABLE);
    assertThat(report.details().at("/expected/leader").intValue()).isEqualTo(9);
    assertThat(report.details().at("/got/leader").isNull()).isTrue();
    assertThat(report.details().get("ids")).hasToString("[4,9]");
    assertThat(report.result().reason())
        .contains("node 0 (id 4) receives elected(id=9) on port 0, but");
  }

  @Test
  void aMessageCannotCauseItself() throws IOException {
    log = new ArrayList<>(List.of(log.get(0), log.get(1), log.get(3), log.get(4), log.get(2)));
    assertThat(validate(RELIABLE).result().verdict()).isEqualTo(Verdict.VIOLATED);
    log =
        List.of(log.get(0), log.get(1), log.get(3), log.get(3).replace("\"node\":4", "\"node\":9"));
    assertViolatedAt(3, "before it can have been sent", RELIABLE);
  }

  @Test
  void aSecondArrivalNeedsADuplicate() throws IOException {
    log.add(log.get(7));
    assertViolatedAt(9, "--duplicates", RELIABLE);
    assertThat(validate(RELIABLE.with(Budget.of(Fault.DUPLICATE, 1))).result().verdict())
        .isEqualTo(Verdict.PASSED);
    log.add(log.get(7));
    assertViolatedAt(10, "--duplicates", RELIABLE.with(Budget.of(Fault.DUPLICATE, 1)));
  }

  @Test
  void theCopyOfALostMessageMayArriveInItsPlaceButLater() throws IOException {
    overtake();
    Conditions lossAndCopy = RELIABLE.with(Budget.of(Fault.LOSS, 1).with(Fault.DUPLICATE, 1));
    Logs.assertPassed(validate(lossAndCopy));
    assertViolatedAt(6, "overtakes", RELIABLE.with(Budget.of(Fault.DUPLICATE, 1)));
    log.add(log.get(8));
    assertViolatedAt(10, "--duplicates", lossAndCopy);
  }

  /** Both nodes start, and node 9 gets the first message for it last, in line 9. */
  private void overtake() {
    log.set(3, log.get(2).replace("4", "9"));
    log.add("{'node':9,'type':'receive','message':{'type':'token','id':4}}");
  }

  @Test
  void overtakingNeedsUnorderedLinksOrALoss() throws IOException {
    overtake();
    assertViolatedAt(6, "overtakes token(id=4)", RELIABLE);
    assertThat(validate(RELIABLE.unordered()).result().verdict()).isEqualTo(Verdict.PASSED);
    Conditions lossy = RELIABLE.with(Budget.of(Fault.LOSS, 1));
    assertThat(validate(lossy).result().verdict()).isEqualTo(Verdict.VIOLATED);
    log.remove(8);
    assertThat(validate(lossy).result().verdict()).isEqualTo(Verdict.PASSED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"node":4,"type":"start"}                      | only before any other input
          {"node":4,"type":"timeout","name":"retry"}     | no timer "retry"
          {"node":4,"type":"round"}                      | has no rounds
          {"node":4,"type":"link-down","port":1}         | --crashes
          {"node":4,"type":"receive","message":"hello"}  | does not send it
          {"type":"init","version":1,"id":4,"peers":[9,9]} | --recoveries
          """)
  void anImpossibleInputIsNamed(String line, String problem) throws IOException {
    log.add(line);
    assertViolatedAt(9, problem, RELIABLE);
  }

  @Test
  void aRunThatStopsEarlyIsUnfinishedAndNotWrong() throws IOException {
    List<String> whole = log;
    for (int lines = 2; lines < whole.size(); lines++) {
      log = whole.subList(0, lines);
      assertUnfinished();
    }
    // Node 4 was killed before its log was flushed, but node 9 had its last message.
    log = new ArrayList<>(whole);
    log.remove(6);
    assertUnfinished();
  }

  @Test
  void soIsOneThatStopsAnywhereInItsLastLine() throws IOException {
    String last = log.get(6);
    log.remove(7);
    for (int length = 1; length < last.length(); length++) {
      log.set(6, last.substring(0, length));
      assertUnfinished();
    }
  }

  @ParameterizedTest
  @CsvSource({"0", "50"})
  void aHeartbeatMayFireAnyNumberOfTimes(int beats) throws IOException {
    List<String> lines = new ArrayList<>();
    lines.add("{'type':'init','version':1,'id':1,'peers':[1,1]}");
    lines.add("{'type':'start','leader':1}");
    for (int beat = 0; beat < beats; beat++) {
      lines.add("{'type':'timeout','name':'beat','send':[{'to':1,'message':'alive'}]}");
      lines.add("{'type':'receive','message':'alive'}");
    }
    assertThat(validate(new Heartbeats(50), lines, RELIABLE).result().verdict())
        .isEqualTo(Verdict.PASSED);
  }

  @Test
  void aFaithfulRunOfAFlawedReferenceStillBreaksItsProperty() throws IOException {
    Algorithm<?, ?> flawed = Algorithms.named("van-leeuwen-tan-published");
    Configuration configuration =
        new Configuration(
            flawed,
            TopologySpecs.parse("ring:4").get(0),
            new long[] {1, 3, 2, 4},
            RELIABLE.with(Starters.ALL));
    List<ObjectNode> lines = new ArrayList<>();
    Run run = SimulatedLog.write(configuration, Schedule.LOCKSTEP, 2_000, lines::add);
    Report report = validate(flawed, lines, RELIABLE);
    assertThat(report.result().verdict()).isEqualTo(run.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(report.details().path("property").asText()).isEqualTo("agreement");
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({"445, 100570", "1412, 1001814"})
  void aLongRunIsExplained(int nodes, long lines) throws IOException {
    Algorithm<?, ?> algorithm = Algorithms.named("chang-roberts");
    String ring = "ring:" + nodes;
    Configuration configuration =
        new Sweep(
                algorithm,
                ring,
                TopologySpecs.parse(ring),
                IdOrders.parse("descending"),
                RELIABLE.with(Starters.ALL),
                Set.of())
            .get(0);
    Path file = folder.resolve("long.jsonl");
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
      SimulatedLog.write(configuration, Schedule.LOCKSTEP, Long.MAX_VALUE, out::println);
    }
    Report report = Validation.check(algorithm, List.of(file), RELIABLE, Progress.SILENT);
    assertThat(report.result().verdict()).isEqualTo(Verdict.PASSED);
    assertThat(report.result().figure("lines")).isEqualTo(lines);
  }

  private void assertUnfinished() throws IOException {
    Logs.assertUnfinished(validate(RELIABLE), "");
  }

  private Report assertViolatedAt(int line, String problem, Conditions conditions)
      throws IOException {
    return Logs.assertViolatedAt(validate(conditions), line, problem);
  }

  private Report validate(Conditions conditions) throws IOException {
    return validate(Algorithms.named("chang-roberts"), log, conditions);
  }

  private Report validate(Algorithm<?, ?> algorithm, List<?> lines, Conditions conditions)
      throws IOException {
    return new Logs(folder).validate(algorithm, lines, conditions);
  }
}
