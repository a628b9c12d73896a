package hustings.verify.logs;

import static hustings.verify.logs.Logs.assertPassed;
import static hustings.verify.logs.Logs.assertUnfinished;
import static hustings.verify.logs.Logs.assertViolatedAt;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.algorithms.Bully;
import hustings.model.algorithms.Manet;
import hustings.model.algorithms.ManetPublished;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Input;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.Lose;
import hustings.model.network.Recover;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Progress;
import hustings.verify.Verdict;
import hustings.verify.conformance.Heartbeats;
import hustings.verify.json.Wire;
import hustings.verify.logs.Validation.Report;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.ScriptedEvent;
import hustings.verify.simulate.Simulator;
import hustings.verify.wrong.Altered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Logs with rounds, timers and restarts, which a ring election's do not have. */
class TimedLogsTest {
  private static final Conditions RELIABLE = Conditions.DEFAULT;

  @TempDir Path folder;

  /** The lines of a run in lock-step, with the ids 1, 2, 3... */
  private static List<ObjectNode> logOf(
      Algorithm<?, ?> algorithm, Topology network, Conditions conditions) {
    long[] ids = LongStream.rangeClosed(1, network.nodes()).toArray();
    List<ObjectNode> lines = new ArrayList<>();
    SimulatedLog.write(
        new Configuration(algorithm, network, ids, conditions),
        Schedule.LOCKSTEP,
        2_000,
        lines::add);
    return lines;
  }

  private Report validate(Algorithm<?, ?> algorithm, List<?> lines, Conditions conditions)
      throws IOException {
    return new Logs(folder).validate(algorithm, lines, conditions);
  }

  private Report inRounds(List<?> lines) throws IOException {
    return validate(new ManetPublished(), lines, RELIABLE);
  }

  /** Two inits, two starts, and then in each round each node's receive and round. */
  private static List<Object> rounds() {
    return new ArrayList<>(logOf(new ManetPublished(), Topologies.path(2), RELIABLE));
  }

  @Test
  void underRoundsNoLogThatLacksItsLastLinesHasPassed() throws IOException {
    List<Object> whole = rounds();
    assertPassed(inRounds(whole));
    for (int lines = 2; lines < whole.size(); lines++) {
      assertUnfinished(inRounds(whole.subList(0, lines)), "");
    }
  }

  @Test
  void butARoundInWhichANodeDoesNothingNeedNotBeLogged() throws IOException {
    List<Object> lines = rounds();
    lines.add("{'node':1,'type':'round'}");
    assertPassed(inRounds(lines));
  }

  @Test
  void aRoundCannotEndBeforeItsMessagesNorHaveTheNextRoundsMessages() throws IOException {
    List<Object> hasty = rounds();
    Collections.swap(hasty, 4, 5);
    assertViolatedAt(
        inRounds(hasty), 5, "ends a round, but the round cannot end before best(id=2)");

    List<Object> early = rounds();
    early.add(7, early.remove(10));
    assertViolatedAt(
        inRounds(early), 8, "it was sent in this round, so it arrives only in the next");

    List<Object> asleep = rounds();
    asleep.remove(2);
    assertViolatedAt(inRounds(asleep), 4, "the node must start first");
  }

  @Test
  void underRoundsADuplicateArrivesInItsRound() throws IOException {
    List<Object> twice = rounds();
    twice.add(4, twice.get(4));
    assertViolatedAt(inRounds(twice), 6, "receives best(id=2)");
    assertPassed(
        validate(new ManetPublished(), twice, RELIABLE.with(Budget.of(Fault.DUPLICATE, 1))));
  }

  @Test
  void onlyTheTimerThatIsRunningMayFireAndItMustInTheEnd() throws IOException {
    List<String> alone = new ArrayList<>(List.of("{'type':'init','version':1,'id':1,'peers':[]}"));
    assertUnfinished(validate(new Bully(), alone, RELIABLE), "no node has started");
    alone.add("{'type':'start'}");
    assertUnfinished(validate(new Bully(), alone, RELIABLE), "timer answer has yet to fire");
    alone.add("{'type':'timeout','name':'victory'}");
    assertViolatedAt(
        validate(new Bully(), alone, RELIABLE),
        3,
        "has timer victory fire, but the reference has no timer");
    alone.set(2, "{'type':'timeout','name':'answer','leader':1}");
    assertPassed(validate(new Bully(), alone, RELIABLE));
  }

  @Test
  void aNodeThatRestartsMustSayWhichLinksItLacksAndStartAgain() throws IOException {
    Conditions restart = RELIABLE.with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1));
    String init = "{'type':'init','version':1,'id':1,'peers':[1,1]}";
    String start = "{'type':'start','leader':1}";
    Algorithm<?, ?> loner = new Heartbeats(50);
    assertPassed(validate(loner, List.of(init, start, init, start), restart));
    List<String> cutFirst = List.of(init, start, "{'type':'link-down','port':0}", init, start);
    assertPassed(
        validate(
            loner,
            cutFirst,
            RELIABLE.with(
                Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1).with(Fault.CHANGE, 1))));
    assertUnfinished(
        validate(loner, List.of(init, start, init), restart), "a node has yet to start");
    assertViolatedAt(
        validate(loner, List.of(init, start, init.replace("}", ",'down':[0]}"), start), restart),
        3,
        "begins, but a node comes back only by");
  }

  @Test
  void aLeaderThatIsForgottenAndLearntAgainStillBreaksStability() throws IOException {
    var forgetful =
        new Altered<>(new Heartbeats(50)) {
          @Override
          public Heartbeats.State timeout(
              Node self, Heartbeats.State state, String name, Outbox<String> out) {
            return state.leader().isPresent() ? initial(self) : start(self, state, out);
          }
        };
    List<String> lines =
        List.of(
            "{'type':'init','version':1,'id':1,'peers':[1,1]}",
            "{'type':'start','leader':1}",
            "{'type':'timeout','name':'beat','leader':null}",
            "{'type':'timeout','name':'beat','leader':1}");
    Report report = validate(forgetful, lines, RELIABLE);
    assertThat(report.result().verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(report.details().get("property").asText()).isEqualTo("stability");
  }

  @Test
  void aSearchForFaultsThatGivesUpReportsOnlyWhatNoExecutionCouldExplain() throws IOException {
    List<Object> lines =
        new ArrayList<>(logOf(new Manet(), Topologies.complete(6), RELIABLE.with(Starters.ALL)));
    Conditions stormy = RELIABLE.with(Budget.of(Fault.CHANGE, 6));
    // Its neighbour is never told, but only trying every change at every moment could show that.
    lines.add("{'node':1,'type':'link-up','port':0}");
    Report open = validate(new Manet(), lines, stormy);
    assertThat(open.result().verdict()).as(open.toString()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(open.result().reason())
        .contains("too many ways to place the faults", "a link-up notice");

    lines.set(lines.size() - 1, "{'node':1,'type':'receive','port':0,'message':'forged'}");
    assertViolatedAt(validate(new Manet(), lines, stormy), lines.size(), "does not send it");
  }

  @Test
  void aNeighbourMayHaveLeftWithNoSignButTheLinksThatARestartLacks() throws IOException {
    Conditions faults =
        RELIABLE
            .with(Starters.ALL)
            .with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1).with(Fault.CHANGE, 1));
    List<ScriptedEvent> script =
        List.of(
            new ScriptedEvent(0, new Leave(2)),
            new ScriptedEvent(0, new Crash(1)),
            new ScriptedEvent(1, new Recover(1)));
    Configuration path =
        new Configuration(new ManetPublished(), Topologies.path(3), new long[] {1, 2, 3}, faults);
    List<ObjectNode> lines = new ArrayList<>();
    SimulatedLog.write(path, new Simulator(path).script(script).maxEvents(30), lines::add);
    Report report = validate(new ManetPublished(), lines, faults);
    assertThat(report.details().has("line")).as(report.toString()).isFalse();
  }

  /** A node alone on its ring hears each beat that it sends itself. */
  @Test
  void aDuplicateDoesNotOutliveItsLinkOrItsNode() throws IOException {
    String init = "{'type':'init','version':1,'id':1,'peers':[1,1]}";
    String start = "{'type':'start','leader':1}";
    String beat = "{'type':'timeout','name':'beat','send':[{'port':1,'message':'alive'}]}";
    String hear = "{'type':'receive','port':0,'message':'alive'}";
    Algorithm<?, ?> loner = new Heartbeats(50);
    Conditions restart =
        RELIABLE.with(Budget.of(Fault.DUPLICATE, 1).with(Fault.CRASH, 1).with(Fault.RECOVERY, 1));
    assertPassed(validate(loner, List.of(init, start, beat, hear, hear, init, start), restart));
    assertViolatedAt(
        validate(loner, List.of(init, start, beat, hear, init, start, hear), restart),
        7,
        "--duplicates");

    List<String> flap = new ArrayList<>(List.of(init, start, beat, hear));
    for (String change : List.of("down", "up")) {
      flap.add("{'type':'link-" + change + "','port':0}");
      flap.add("{'type':'link-" + change + "','port':1}");
    }
    Conditions changes = RELIABLE.with(Budget.of(Fault.DUPLICATE, 1).with(Fault.CHANGE, 2));
    assertPassed(validate(loner, flap, changes));
    flap.add(hear);
    assertViolatedAt(validate(loner, flap, changes), 9, "--duplicates");
  }

  @Test
  void norDoesTheCopyOfALostMessage() throws IOException {
    LogLine hear = new LogLine(folder, 1, 0, new Input.Receive(0, Wire.value("alive")), null);
    PartialExecution restarted = afterALoss("{'type':'init','version':1,'id':1,'peers':[1,1]}");
    assertThat(restarted.original(0, hear)).isNotNull();
    assertThat(restarted.apply(new Crash(0)) && restarted.apply(new Recover(0))).isTrue();
    assertThat(restarted.original(0, hear)).isNull();

    PartialExecution cut =
        afterALoss("{'type':'link-down','port':1}", "{'type':'link-down','port':0}");
    assertThat(cut.apply(new LinkDown(0))).isTrue();
    assertThat(cut.step(0)).isNotNull();
    assertThat(cut.original(0, hear)).isNotNull();
    assertThat(cut.step(0)).isNotNull();
    assertThat(cut.original(0, hear)).isNull();
  }

  /** A node alone on its ring, whose first beat has been lost, with some lines to go. */
  private PartialExecution afterALoss(String... rest) throws IOException {
    String text =
        """
        {'type':'init','version':1,'id':1,'peers':[1,1]}
        {'type':'start','leader':1}
        {'type':'timeout','name':'beat','send':[{'port':1,'message':'alive'}]}
        """
            + String.join("\n", rest);
    Algorithm<?, ?> loner = new Heartbeats(50);
    LogReader reader = new LogReader(loner.spec(), Progress.SILENT);
    reader.read(Files.writeString(folder.resolve("loner.jsonl"), text.replace('\'', '"')));
    Conditions faults = RELIABLE.with(Budget.of(kind -> 1)).withEarlyTimeouts();
    PartialExecution execution =
        new PartialExecution(new LoggedNetwork(loner, reader.logs(), faults));
    execution.advance();
    assertThat(execution.apply(new Lose(0, 0, 0))).isTrue();
    return execution;
  }

  @Test
  void aNoticeEndsTheDuplicatesOfItsOwnLinkOnlyAndASendIntoThatLinkIsNone() throws IOException {
    String beat = "{'node':1,'type':'timeout','name':'beat','send':[{'port':1,'message':'alive'}]}";
    String hear = "{'node':2,'type':'receive','port':0,'message':'alive'}";
    List<String> begun =
        List.of(
            "{'type':'init','version':1,'id':1,'peers':[2,2]}",
            "{'type':'init','version':1,'id':2,'peers':[1,1]}",
            "{'node':1,'type':'start','leader':1}",
            beat,
            hear);
    for (int port = 0; port < 2; port++) {
      List<String> lines = new ArrayList<>(begun);
      lines.add("{'node':1,'type':'link-down','port':" + (1 - port) + "}");
      lines.add("{'node':2,'type':'link-down','port':" + port + "}");
      lines.add(beat);
      lines.add(hear);
      lines.add(hear);
      Report report =
          validate(
              new Heartbeats(50),
              lines,
              RELIABLE.with(Budget.of(Fault.DUPLICATE, 1).with(Fault.CHANGE, 1)));
      assertThat(report.details().path("line").intValue())
          .as(report.toString())
          .isEqualTo(port == 0 ? 9 : 0);
    }
  }
}
