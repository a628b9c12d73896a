package hustings.verify.conformance;

import static hustings.verify.conformance.Comparisons.NOBODY;
import static hustings.verify.conformance.Comparisons.RING;
import static hustings.verify.conformance.Comparisons.assertReal;
import static hustings.verify.conformance.Comparisons.check;
import static hustings.verify.conformance.Comparisons.inputs;
import static hustings.verify.conformance.Comparisons.isKind;
import static hustings.verify.conformance.Comparisons.plan;
import static hustings.verify.conformance.Comparisons.wrongWhen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.HaltException;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Rules;
import hustings.model.network.TimeGrid;
import hustings.model.network.Timing;
import hustings.model.network.World;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.scope.Plan;
import hustings.verify.scope.ScopeOptions;
import hustings.verify.trace.Replay;
import hustings.verify.wrong.WrongRings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ConformanceTest {

  static Stream<String> names() {
    return Algorithms.all().stream().map(algorithm -> algorithm.spec().name());
  }

  @ParameterizedTest
  @MethodSource("names")
  void everyReferenceConformsToItselfAndAChangedLastAnswerIsFound(String name) {
    Algorithm<?, ?> reference = Algorithms.named(name);
    String network =
        switch (reference.spec().networks()) {
          case HIVE -> "hive:1";
          case ONE_WAY_RING, RING -> "ring:2";
          default -> "complete:2";
        };
    Plan plan = plan(reference, network, "descending", Conditions.DEFAULT);
    Limits limits = Limits.none().withMaxStates(500);
    Report same = Conformance.check(plan, () -> new JavaImplementation(reference), limits);
    assertThat(same.result().verdict()).isIn(Verdict.HOLDS, Verdict.PASSED);
    Altered.Change wrongLeader =
        (node, inputs, right) ->
            right.leader().isPresent() ? Altered.withLeader(right, NOBODY) : right;
    assertReal(Conformance.check(plan, () -> new Altered(reference, wrongLeader), limits));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("names")
  void theStandardPlanNeverRejectsAReference(String name) {
    Algorithm<?, ?> reference = Algorithms.named(name);
    Report report =
        Conformance.check(
            ConformanceScope.plan(reference, ScopeOptions.NONE),
            () -> new JavaImplementation(reference),
            Limits.none());
    assertThat(report.result().verdict()).isIn(Verdict.HOLDS, Verdict.PASSED);
  }

  /**
   * The histories come from a plain recursion over all executions, which shares nothing with it.
   */
  @ParameterizedTest
  @CsvSource({
    "chang-roberts, ring:3, false, 0, 0, 0",
    "chang-roberts, ring:2, false, 1, 0, 0",
    "van-leeuwen-tan, ring:2, true, 0, 0, 0",
    "bully, complete:2, true, 0, 1, 0",
    "manet, path:2, true, 0, 0, 1",
    "manet-published, path:2, true, 0, 0, 1"
  })
  void aProgramWithoutStateGetsExactlyTheHistoriesOfRealExecutions(
      String name, String network, boolean fifo, int duplicates, int crashes, int changes) {
    Algorithm<?, ?> reference = Algorithms.named(name);
    Conditions conditions =
        (fifo ? Conditions.DEFAULT : Conditions.DEFAULT.unordered())
            .with(
                Budget.of(Fault.DUPLICATE, duplicates)
                    .with(Fault.CRASH, crashes)
                    .with(Fault.RECOVERY, crashes)
                    .with(Fault.CHANGE, changes));
    Plan plan = plan(reference, network, "descending", conditions);
    Set<List<Object>> asked = new HashSet<>();
    Report report =
        check(
            plan,
            reference,
            (node, inputs, right) -> {
              if (!inputs.isEmpty()) {
                asked.add(List.of(node.id(), List.copyOf(inputs)));
              }
              return Altered.withoutState(right);
            });
    Set<List<Object>> real = new HashSet<>();
    // Every timer here lasts a multiple of this, and faults may fall at any such moment.
    Conditions timed = conditions.with(Timing.PUNCTUAL.with(new TimeGrid(50, 50, false)));
    collect(
        World.initial(plan.sweeps().get(0).get(0).with(timed)), Map.of(), new HashSet<>(), real);
    assertThat(report.result().verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(report.result().scope()).doesNotContain("trusted");
    assertThat(asked).hasSizeGreaterThan(10).isEqualTo(real);
  }

  private static void collect(
      World world, Map<Integer, List<Input>> histories, Set<Object> seen, Set<List<Object>> real) {
    if (!seen.add(List.of(world.snapshot(), histories))) {
      return;
    }
    for (Event event : Rules.events(world)) {
      World next = world.copy();
      Reaction reaction = next.apply(event).reaction();
      Map<Integer, List<Input>> longer = new HashMap<>(histories);
      longer.remove(event.victim());
      if (reaction != null) {
        List<Input> history =
            new ArrayList<>(histories.getOrDefault(reaction.before().node(), List.of()));
        history.add(reaction.input());
        longer.put(reaction.before().node(), history);
        real.add(List.of(reaction.before().self().id(), history));
      }
      collect(next, longer, seen, real);
    }
  }

  @Test
  void aDifferenceOnAnImpossibleHistoryIsNotReported() {
    Altered.Change change =
        wrongWhen(inputs -> inputs.size() == 1 && isKind(inputs.get(0), "elected"));
    Plan small = plan(RING, "ring:3", "descending", Conditions.DEFAULT);
    assertThat(check(small, RING, change).result().verdict()).isEqualTo(Verdict.HOLDS);

    Plan large = plan(RING, "ring:9", "descending", Conditions.DEFAULT);
    Report sampled =
        Conformance.check(large, () -> new Altered(RING, change), Limits.none().withMaxStates(500));
    assertThat(sampled.result().verdict()).isEqualTo(Verdict.PASSED);
    assertThat(sampled.result().notes()).anyMatch(note -> note.contains("no execution was found"));
  }

  @Test
  void norIsACrashOnOne() {
    Altered.Change change =
        (node, inputs, right) -> {
          if (inputs.size() == 1 && isKind(inputs.get(0), "elected")) {
            throw new JavaImplementation(RING).broken("cannot happen");
          }
          return right;
        };
    assertThat(
            check(plan(RING, "ring:3", "descending", Conditions.DEFAULT), RING, change)
                .result()
                .verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aCrashOnARealHistoryIsBroken() {
    Altered.Change change =
        (node, inputs, right) -> {
          if (inputs.size() == 3) {
            throw new JavaImplementation(RING).broken("gives up");
          }
          return right;
        };
    assertThatThrownBy(
            () -> check(plan(RING, "ring:3", "descending", Conditions.DEFAULT), RING, change))
        .isInstanceOf(HaltException.class)
        .hasMessageContaining("gives up");
  }

  @Test
  void theShortestDifferenceOfAnyNodeIsReported() {
    Altered.Change change =
        (node, inputs, right) ->
            Altered.withoutState(
                inputs.size() == node.id() + 1 ? Altered.withLeader(right, NOBODY) : right);
    Report report = check(plan(RING, "ring:3", "descending", Conditions.DEFAULT), RING, change);
    assertReal(report);
    assertThat(report.difference().history().init().id()).isEqualTo(1);
    assertThat(report.difference().length()).isEqualTo(2);
    assertThat(report.result().trace().events()).hasSize(3);
  }

  @Test
  void aLargeNetworkHoldsByItsLocalGraphsOnlyIfTheProgramGivesItsState() {
    Plan plan = plan(RING, "ring:30", "descending", Conditions.DEFAULT);
    Limits limits = Limits.none().withMaxStates(500);
    Report stated = Conformance.check(plan, () -> new JavaImplementation(RING), limits);
    assertThat(stated.result().verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(stated.result().scope()).contains("trusted");
    Report stateless =
        Conformance.check(
            plan,
            () -> new Altered(RING, (node, inputs, right) -> Altered.withoutState(right)),
            limits);
    assertThat(stateless.result().verdict()).isEqualTo(Verdict.PASSED);
  }

  /**
   * A token from far away must overtake all others to find the node asleep, which chance seldom
   * gives.
   */
  @Test
  void aRareHistoryInALargeNetworkIsSteeredTo() {
    Input far = new Input.Receive(0, new ChangRoberts.Token(20));
    Altered.Change change =
        (node, inputs, right) ->
            node.id() == 1 && inputs.equals(List.of(far))
                ? Altered.withLeader(right, NOBODY)
                : right;
    Plan plan = plan(RING, "ring:40", "descending", Conditions.DEFAULT.unordered());
    Report report =
        Conformance.check(plan, () -> new Altered(RING, change), Limits.none().withMaxStates(500));
    assertReal(report);
    assertThat(report.result().trace().events()).hasSize(20);
  }

  @Test
  void anOpinionBeforeAnyInputIsCompared() {
    Report report =
        check(
            plan(RING, "ring:2", "ascending", Conditions.DEFAULT), RING, wrongWhen(List::isEmpty));
    assertThat(report.difference().inputs()).hasSize(1);
    assertThat(report.result().trace().events()).isEmpty();
  }

  @Test
  void aStateThatLeavesSomethingOutIsCaughtBySpotChecks() {
    Report report =
        check(
            plan(RING, "ring:8", "descending", Conditions.DEFAULT),
            RING,
            wrongWhen(inputs -> inputs.size() == 4));
    assertReal(report);
  }

  @Test
  void aReferenceThatThrowsIsRefused() {
    Algorithm<?, ?> throwing = new WrongRings(WrongRings.Mistake.THROWS);
    assertThatThrownBy(
            () ->
                check(
                    plan(throwing, "ring:3", "ascending", Conditions.DEFAULT),
                    RING,
                    (node, inputs, right) -> right))
        .hasMessageContaining("the reference has no answer");
  }

  @Test
  void oneMessageCountedTwiceInALargeNetworkIsFoundWithoutState() {
    Algorithm<?, ?> hive = Algorithms.named("hive");
    Altered.Change change =
        wrongWhen(
            inputs ->
                inputs.stream().filter(input -> isKind(input, "layer-result")).count()
                    > inputs.stream()
                        .filter(input -> isKind(input, "layer-result"))
                        .distinct()
                        .count());
    Plan plan =
        plan(hive, "hive:2", "ascending", Conditions.DEFAULT.with(Budget.of(Fault.DUPLICATE, 1)));
    assertReal(
        Conformance.check(
            plan,
            () ->
                new Altered(
                    hive,
                    (node, inputs, right) ->
                        Altered.withoutState(change.apply(node, inputs, right))),
            Limits.none().withMaxStates(20)));
  }

  @ParameterizedTest
  @CsvSource({"chang-roberts, ring:5", "bully, complete:4", "hive-tolerant, hive:1"})
  void everyRepetitionIsAnExecutionThatTheRulesAllow(String name, String network) {
    Conditions conditions = Conditions.DEFAULT.unordered().with(Budget.of(Fault.DUPLICATE, 1));
    Configuration configuration =
        plan(Algorithms.named(name), network, "random", conditions).sweeps().get(0).get(0);
    assertThat(RepeatedDelivery.in(configuration))
        .isNotEmpty()
        .allSatisfy(
            repetition -> {
              List<Outcome> execution = repetition.execution();
              List<Event> events = execution.stream().map(Outcome::event).toList();
              assertThat(Replay.run(configuration, events).events()).isEqualTo(events);
              assertThat(NodeHistory.in(configuration, execution))
                  .anyMatch(history -> inputs(history).equals(inputs(repetition.history())));
            });
  }

  @Test
  void runningOutOfTimeIsInconclusive() {
    Limits none = Limits.none().withTimeout(Duration.ofMillis(-1));
    assertThat(
            Conformance.check(
                    ConformanceScope.plan(RING, ScopeOptions.NONE),
                    () -> new JavaImplementation(RING),
                    none)
                .result()
                .verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }
}
