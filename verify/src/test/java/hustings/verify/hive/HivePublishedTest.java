package hustings.verify.hive;

import static hustings.verify.hive.Hives.PUBLISHED;
import static hustings.verify.hive.Hives.assertBreaks;
import static hustings.verify.hive.Hives.configure;
import static hustings.verify.hive.Hives.explore;
import static hustings.verify.hive.Hives.fromEachStarter;
import static hustings.verify.hive.Hives.hunt;
import static hustings.verify.hive.Hives.lockstep;
import static hustings.verify.hive.Hives.node;
import static hustings.verify.hive.Hives.prove;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.NodeState;
import hustings.model.algorithms.Hive;
import hustings.model.network.Conditions;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Starters;
import hustings.model.network.World;
import hustings.model.topology.HiveRings;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HivePublishedTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void itWorksForOneStarterInLockStep(int size) {
    assertThat(fromEachStarter(PUBLISHED, Topologies.hive(size)))
        .extracting(Run::verdict)
        .containsOnly(Verdict.PASSED);
  }

  @Test
  void aHuntFindsTheDeadlockAtSizeTwo() {
    Result result = hunt(configure(PUBLISHED, Topologies.hive(2), Conditions.DEFAULT));
    assertBreaks(result, Property.COMPLETION);
    assertThat(finalStates(result.trace())).allMatch(state -> state.leader().isEmpty());
    assertThat(reactions(result.trace())).anyMatch(HivePublishedTest::isATargetIgnoringItsWave);
  }

  @Test
  void oneStarterIsEnoughForTheDeadlock() {
    Topology hive = Topologies.hive(2);
    Conditions one = Conditions.DEFAULT.with(Starters.of(node(hive, -1, 1, 1, 0)));
    Result result = hunt(configure(PUBLISHED, hive, one));
    assertBreaks(result, Property.COMPLETION);
    assertThat(finalStates(result.trace())).allMatch(state -> state.leader().isEmpty());
  }

  @Test
  void exploringFindsTheLateMessageAtSizeOne() {
    Result result = explore(configure(PUBLISHED, Topologies.hive(1), Conditions.DEFAULT));
    assertBreaks(result, Property.COMPLETION);
    assertThat(finalStates(result.trace()))
        .allMatch(state -> state.leader().isPresent())
        .anyMatch(NodeState::candidate);
    assertThat(reactions(result.trace()))
        .anyMatch(
            step -> step.before().state().leader().isPresent() && step.after().state().candidate());
  }

  @Test
  void somePairsOfStartersFailEvenInLockStep() {
    Topology hive = Topologies.hive(2);
    int failures = 0;
    for (int first = 0; first < hive.nodes(); first++) {
      for (int second = 0; second < first; second++) {
        Run run = lockstep(PUBLISHED, hive, Starters.of(first, second));
        failures += run.verdict() == Verdict.VIOLATED ? 1 : 0;
      }
    }
    assertThat(failures).as("of 2,556 pairs").isEqualTo(200);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void itFailsInLockStepWhenAllStart(int size) {
    Run run = lockstep(PUBLISHED, Topologies.hive(size), Starters.ALL);
    assertBreaks(run.result(), Property.COMPLETION);
    assertThat(run.violation().detail()).contains("still a candidate");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void itIsNeverProved(int size) {
    assertThat(prove(configure(PUBLISHED, Topologies.hive(size), Conditions.DEFAULT)).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  private static boolean isATargetIgnoringItsWave(Reaction step) {
    return step.input() instanceof Input.Receive receive
        && receive.message() instanceof Hive.Inform inform
        && new HiveRings(2).targetRing(inform.wave(), step.before().self().coordinates())
            != HiveRings.NONE
        && step.sends().isEmpty();
  }

  private static List<Reaction> reactions(Trace trace) {
    return Replay.steps(trace).stream().map(step -> step.outcome().reaction()).toList();
  }

  private static List<NodeState> finalStates(Trace trace) {
    World world = World.initial(trace.configuration());
    trace.events().forEach(world::apply);
    return IntStream.range(0, trace.configuration().nodes())
        .mapToObj(node -> world.actor(node).state())
        .toList();
  }
}
