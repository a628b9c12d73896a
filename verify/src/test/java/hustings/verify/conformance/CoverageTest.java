package hustings.verify.conformance;

import static hustings.verify.conformance.Comparisons.NOBODY;
import static hustings.verify.conformance.Comparisons.RING;
import static hustings.verify.conformance.Comparisons.assertReal;
import static hustings.verify.conformance.Comparisons.check;
import static hustings.verify.conformance.Comparisons.inputs;
import static hustings.verify.conformance.Comparisons.isKind;
import static hustings.verify.conformance.Comparisons.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.Manet;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Duplicate;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Recover;
import hustings.model.network.Starters;
import hustings.model.network.World;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Implementation;
import hustings.verify.scope.Plan;
import hustings.verify.trace.Replay;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each way of covering a configuration must find what only it can, and own up when cut off. */
class CoverageTest {
  private static final Altered.Change FAITHFUL = (node, inputs, right) -> right;
  private static final Altered.Change STATELESS =
      (node, inputs, right) -> Altered.withoutState(right);
  private static final Limits LATE = Limits.none().withTimeout(Duration.ofSeconds(-1));

  private static Configuration ring(int nodes) {
    return plan(RING, "ring:" + nodes, "descending", Conditions.DEFAULT).sweeps().get(0).get(0);
  }

  private static ReplyComparer comparer(Algorithm<?, ?> reference, Altered.Change change) {
    return new ReplyComparer(() -> new Altered(reference, change), Progress.SILENT);
  }

  private static boolean walksWide(
      Configuration configuration, Altered.Change change, Limits limits) {
    return new LocalEdgeWalk(configuration, comparer(configuration.algorithm(), change), limits)
        .run();
  }

  private static boolean walksExactly(Limits limits) {
    ReferenceGraph graph = ReferenceGraph.of(ring(4), Limits.none()).orElseThrow();
    return new HistoryWalk(graph, comparer(RING, STATELESS), limits).run();
  }

  @Test
  void anExactWalkThatIsCutOffIsNotWhole() {
    assertThat(walksExactly(Limits.none())).isTrue();
    assertThat(walksExactly(Limits.none().withMaxStates(5))).isFalse();
    assertThat(walksExactly(LATE)).isFalse();
  }

  @Test
  void aWideWalkNeedsStatesThatRepeatAndGraphsThatEnd() {
    assertThat(walksWide(ring(4), FAITHFUL, Limits.none())).isTrue();
    assertThat(walksWide(ring(4), STATELESS, Limits.none())).isFalse();
    assertThat(walksWide(ring(4), FAITHFUL, Limits.none().withMaxStates(5))).isFalse();
    assertThat(
            walksWide(
                ring(4).with(Conditions.DEFAULT.with(Starters.of())), FAITHFUL, Limits.none()))
        .isFalse();
    Altered.Change counting = (node, inputs, r) -> Altered.withState(r, Wire.value(inputs.size()));
    assertThat(walksWide(ring(4), counting, Limits.none())).isFalse();
  }

  @Test
  void aProgramThatBreaksDuringAWideWalkIsASuspectAndIsStartedAgain() {
    AtomicInteger started = new AtomicInteger();
    Altered.Change refuses =
        (node, inputs, right) -> {
          if (inputs.size() == 1 && isKind(inputs.get(0), "elected")) {
            throw new JavaImplementation(RING).broken("cannot happen");
          }
          return right;
        };
    ReplyComparer comparer =
        new ReplyComparer(
            () -> {
              started.incrementAndGet();
              return new Altered(RING, refuses);
            },
            Progress.SILENT);
    LocalEdgeWalk walk = new LocalEdgeWalk(ring(3), comparer, Limits.none());
    assertThat(walk.run()).isFalse();
    assertThat(walk.suspects()).hasSize(1);
    assertThat(started).hasValue(2);
  }

  /** Sampled runs meet only a few of them, so the others are for the exact walk to find. */
  @Test
  void aDifferenceIsFoundInWhicheverHistoryItIs() {
    Plan plan = plan(RING, "ring:3", "descending", Conditions.DEFAULT.unordered());
    Set<List<Object>> histories = new LinkedHashSet<>();
    check(
        plan,
        RING,
        (node, inputs, right) -> {
          histories.add(List.of(node.id(), List.copyOf(inputs)));
          return Altered.withoutState(right);
        });
    assertThat(histories).hasSizeGreaterThan(25);
    for (List<Object> history : histories) {
      Report report =
          check(
              plan,
              RING,
              (node, inputs, right) ->
                  Altered.withoutState(
                      history.equals(List.of(node.id(), inputs))
                          ? Altered.withLeader(right, NOBODY)
                          : right));
      assertThat(report.result().verdict()).as("%s", history).isEqualTo(Verdict.VIOLATED);
      assertThat(inputs(report.difference().history())).isEqualTo(history.get(1));
      assertThat(report.result().notes()).isEmpty();
    }
  }

  @Test
  void aDifferenceBeyondTheScopeIsFoundBySamplingAndSaysSo() {
    Plan small = plan(RING, "ring:2", "ascending", Conditions.DEFAULT);
    Plan plan =
        new Plan(
            small.scope(),
            small.stages(),
            plan(RING, "ring:11", "descending", Conditions.DEFAULT).sweeps());
    Result agreed = check(plan, RING, FAITHFUL).result();
    assertThat(agreed.notes()).containsExactly("beyond the scope, sampled runs agree on ring:11");
    assertThat(agreed.scope()).startsWith("altered against chang-roberts on ring:2");
    assertThat(agreed.figure("configurations")).isEqualTo(1);

    Report report =
        check(
            plan,
            RING,
            (node, inputs, right) ->
                node.id() == 10 && !inputs.isEmpty() ? Altered.withLeader(right, NOBODY) : right);
    assertReal(report);
    assertThat(report.result().notes())
        .singleElement()
        .asString()
        .contains("a sampled run showed this");
  }

  @Test
  void aSampleSaysHowMuchWasSampledAndHowManyInputsItTook() {
    AtomicLong asked = new AtomicLong();
    Altered.Change counted =
        (node, inputs, right) -> {
          asked.incrementAndGet();
          return Altered.withoutState(right);
        };
    Result result =
        Conformance.check(
                plan(RING, "ring:9", "descending", Conditions.DEFAULT),
                () -> new Altered(RING, counted),
                Limits.none().withMaxStates(50))
            .result();
    assertThat(result.notes())
        .singleElement()
        .asString()
        .startsWith("1 of the configurations, on ring:9,")
        .contains("report \"state\"");
    assertThat(result.figure("inputs")).isEqualTo(asked.get());
  }

  @Test
  void aReplyThatIsLeftOverSpoilsTheVerdictAndTheProgramIsClosed() {
    AtomicInteger closed = new AtomicInteger();
    Supplier<Implementation> outOfStep =
        () ->
            new Altered(RING, FAITHFUL) {
              @Override
              public void finish() {
                throw broken("replied twice");
              }

              @Override
              public void close() {
                closed.incrementAndGet();
              }
            };
    Plan plan = plan(RING, "ring:2", "ascending", Conditions.DEFAULT);
    assertThatThrownBy(() -> Conformance.check(plan, outOfStep, Limits.none()))
        .hasMessageContaining("replied twice");
    assertThat(closed).hasValue(1);
  }

  @Test
  void aNodeThatRestartsBeginsANewHistory() {
    Conditions restart =
        Conditions.DEFAULT
            .with(Starters.of(1))
            .with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1));
    World world =
        World.initial(
            new Configuration(new Manet(), Topologies.path(2), new long[] {1, 2}, restart));
    List<Outcome> execution =
        Stream.of(new Event.Start(1), new Crash(1), new Recover(1), new Event.Start(1))
            .map(world::apply)
            .toList();
    assertThat(NodeHistory.in(world.configuration(), execution))
        .map(Comparisons::inputs)
        .containsExactly(List.of(Input.START), List.of(Input.START));
  }

  @Test
  void aRareHistoryThatNeedsADuplicateIsSteeredToToo() {
    Configuration ring = ring(6).with(Conditions.DEFAULT.with(Budget.of(Fault.DUPLICATE, 1)));
    Input token = new Input.Receive(0, new ChangRoberts.Token(2));
    Reaction first = Actor.initial(ring, 5).react(token);
    NodeHistory twice = NodeHistory.of(ring, List.of(first, first.after().react(token)));
    List<Outcome> execution =
        IntStream.range(0, 20)
            .mapToObj(seed -> Executions.steer(twice, seed))
            .flatMap(Optional::stream)
            .findFirst()
            .orElseThrow();
    List<Event> events = execution.stream().map(Outcome::event).toList();
    assertThat(Replay.run(ring, events).events())
        .isEqualTo(events)
        .anyMatch(Duplicate.class::isInstance);
  }
}
