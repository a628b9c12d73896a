package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.jpf.Cases.LIMITS;
import static hustings.verify.jpf.Cases.assertInconclusive;
import static hustings.verify.jpf.Cases.descending;
import static hustings.verify.jpf.Cases.ring;
import static hustings.verify.jpf.Cases.underJpf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.ChangRoberts.Message;
import hustings.model.algorithms.ChangRoberts.State;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Opaque;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.trace.Trace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever goes wrong under JPF, the verdict is not {@code holds}. */
class JpfFailuresTest {
  enum Quirk {
    ONLY_PRINTS,
    STOPS_IN_SILENCE,
    USES_WHAT_JPF_LACKS,
    THROWS,
    HANGS,
    /** Leaves the counts as they are. */
    STARTS_WITHOUT_WAKING,
    /** Leaves a node's states as they are. */
    SENDS_ANOTHER,
    IS_RIGHT_ONLY_THERE,
    /** Shows only in a run of the whole network. */
    STOPS_AT_A_SECOND_NODE
  }

  /** Chang-Roberts, except under JPF. What a node does once it leads is the odd part. */
  record TwoFaced(Quirk quirk, Object held) implements Algorithm<State, Message>, Opaque {
    private static final ChangRoberts CORRECT = new ChangRoberts();

    /** Static fields are not copied into JPF. */
    static boolean outside;

    private static long firstId;

    @Override
    public Spec spec() {
      return CORRECT.spec().variant("two-faced").flaw("It differs under JPF").build();
    }

    @Override
    public State initial(Node self) {
      return CORRECT.initial(self);
    }

    @Override
    public State start(Node self, State state, Outbox<Message> out) {
      State next = CORRECT.start(self, state, out);
      if (!outside && quirk == Quirk.SENDS_ANOTHER) {
        out.send(Node.SUCCESSOR, new ChangRoberts.Token(self.id()));
      }
      return !outside && quirk == Quirk.STARTS_WITHOUT_WAKING ? state : next;
    }

    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      State next = CORRECT.receive(self, state, port, message, out);
      if (outside) {
        return quirk == Quirk.IS_RIGHT_ONLY_THERE ? new State(true, OptionalLong.empty()) : next;
      }
      firstId = firstId == 0 ? self.id() : firstId;
      if (quirk == Quirk.STOPS_AT_A_SECOND_NODE && firstId != self.id()) {
        System.exit(0);
      }
      if (next.leader().isPresent()) {
        misbehave();
      }
      return next;
    }

    private void misbehave() {
      switch (quirk) {
        case ONLY_PRINTS -> System.out.print("what a handler prints must not garble the report");
        case STOPS_IN_SILENCE -> System.exit(0);
        case USES_WHAT_JPF_LACKS -> System.out.println(getClass().getRecordComponents().length);
        case THROWS -> throw new IllegalStateException("only here");
        case HANGS -> {
          while (!outside) {
            System.out.print("");
          }
        }
        default -> {}
      }
    }
  }

  private static Configuration twoFaced(Quirk quirk, long... ids) {
    TwoFaced.outside = true;
    return ring(new TwoFaced(quirk, ""), DEFAULT, ids);
  }

  @Test
  void aSilentStopIsNoPass() {
    Result result = underJpf(twoFaced(Quirk.STOPS_IN_SILENCE, 1, 2));

    assertInconclusive(result, "JPF reported no error, but covered 0 states", "explore found");
  }

  @Test
  void equalCountsAreNoPass() {
    Result result = underJpf(twoFaced(Quirk.STARTS_WITHOUT_WAKING, 1));

    assertInconclusive(result, "explore found different ones");
  }

  @Test
  void aHandlerMayPrint() {
    Cases.assertHolds(underJpf(twoFaced(Quirk.ONLY_PRINTS, 1)));
  }

  @Test
  void aLocalGraphThatDiffersIsNoPass() {
    InstalledJpf.engine();
    Configuration configuration = twoFaced(Quirk.STOPS_IN_SILENCE, 1, 2);

    assertInconclusive(new JpfEngine(null, 2).check(configuration, LIMITS), "the prover found");
    assertInconclusive(
        new JpfEngine(null, 2).check(twoFaced(Quirk.SENDS_ANOTHER, 1, 2), LIMITS),
        "the prover found different ones");
  }

  @Test
  void norIsANodeThatThrowsOrANetworkThatRunsDifferently() {
    InstalledJpf.engine();
    JpfEngine nodeByNode = new JpfEngine(null, 2);
    assertInconclusive(
        nodeByNode.check(twoFaced(Quirk.THROWS, 1, 2), LIMITS), "does not replay", "only here");
    assertInconclusive(
        nodeByNode.check(twoFaced(Quirk.STOPS_AT_A_SECOND_NODE, 1, 2), LIMITS),
        "the same lock-step runs outside JPF");
  }

  @Test
  void aViolationThatTheExplorerMissedIsReportedIfItReplays() {
    Configuration configuration = twoFaced(Quirk.THROWS, 1);
    Limits changesOnceJpfRuns =
        LIMITS.withProgress((unit, done, total) -> TwoFaced.outside &= !unit.startsWith("JPF"));
    Cases.assertFoundByJpf(
        InstalledJpf.engine().check(configuration, changesOnceJpfRuns), Property.EXCEPTION);
  }

  @Test
  void namesWhatJpfCannotRun() {
    Result result = underJpf(twoFaced(Quirk.USES_WHAT_JPF_LACKS, 1));

    assertInconclusive(result, "JPF reported", "NoSuchMethodError", "getRecordComponents");
    assertThat(result.reason()).containsPattern("at JpfFailuresTest.java:\\d+");
  }

  @Test
  void aViolationThatDoesNotReplayIsNone() {
    assertInconclusive(underJpf(twoFaced(Quirk.THROWS, 1)), "does not replay", "only here");
  }

  @Test
  void aViolationThatJpfMissesIsNotCreditedToIt() {
    Result result = underJpf(twoFaced(Quirk.IS_RIGHT_ONLY_THERE, 1));

    assertInconclusive(result, "JPF did not confirm");
  }

  @Test
  void norIsABrokenBoundWhoseRunGoesDifferentlyThere() throws JpfException {
    List<Event> events = List.of(new Event.Start(0));
    Violation tooMany = new Violation(Property.BOUND, "too many", List.of());
    Trace known =
        new Trace(twoFaced(Quirk.STARTS_WITHOUT_WAKING, 1), events, Trace.NO_LOOP, tooMany);
    Jpf jpf = Cases.jpf(true);
    assertThatThrownBy(() -> Counterexamples.follow(jpf, known, "a test"))
        .hasMessageContaining("the replay found different ones");
  }

  @Test
  void aTimeoutLeavesNoProcessAndNoFolder() throws IOException {
    JpfEngine engine = InstalledJpf.engine();
    Configuration configuration = twoFaced(Quirk.HANGS, 1);
    Set<ProcessHandle> children = ConcurrentHashMap.newKeySet();
    AtomicLong reports = new AtomicLong();
    List<Path> before = workspaces();
    List<ProcessHandle> others = ProcessHandle.current().children().toList();
    Limits limits =
        LIMITS
            .withTimeout(Duration.ofSeconds(2))
            .withProgress(
                (unit, done, total) -> {
                  if (unit.startsWith("JPF") && reports.getAndIncrement() == 0) {
                    ProcessHandle.current().children().forEach(children::add);
                  }
                });

    assertInconclusive(engine.check(configuration, limits), Reason.OUT_OF_TIME.words());
    others.forEach(children::remove);
    assertThat(children).isNotEmpty().noneMatch(ProcessHandle::isAlive);
    assertThat(workspaces()).isSubsetOf(before);
  }

  /** This process's own; others may be running JPF too. */
  private static List<Path> workspaces() throws IOException {
    try (Stream<Path> files = Files.list(Path.of(System.getProperty("java.io.tmpdir")))) {
      return files
          .filter(file -> file.getFileName().toString().startsWith(Workspace.PREFIX))
          .toList();
    }
  }

  @Test
  void aStateLimitStopsTheCheck() {
    Configuration ring = descending(new ChangRoberts(), Topologies.ring(5), DEFAULT);

    assertInconclusive(
        InstalledJpf.engine().check(ring, LIMITS.withMaxStates(100)), "--max-states");
    assertInconclusive(
        new JpfEngine(null, 500).check(ring, LIMITS.withMaxStates(100)), "--max-states");
  }

  @Test
  void refusesAnAlgorithmThatCannotBeCopied() {
    Configuration ring = ring(new TwoFaced(Quirk.THROWS, new ProcessBuilder()), DEFAULT, 1);

    assertInconclusive(underJpf(ring), "JPF cannot run this algorithm", "ProcessBuilder");
  }

  @Test
  void aWrongHomeDoesNotFallBack(@TempDir Path empty) {
    JpfEngine engine = new JpfEngine(empty);

    assertThat(engine.unavailable()).get().asString().contains(empty.toString());
    assertInconclusive(engine.check(ring("lelann", DEFAULT, 1), LIMITS), "--jpf-home", "JPF_HOME");
  }
}
