package hustings.verify.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Configuration;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.topology.Link;
import hustings.verify.Verdict;
import hustings.verify.scope.IdOrders;
import org.junit.jupiter.api.Test;

class RandomWaypointTest {
  private static final RandomWaypoint CROWD = new RandomWaypoint(30, 0.2, 0.02, 0, 5);

  @Test
  void linksFailAndFormAndEveryChangeCanHappen() {
    Scenario scenario = CROWD.scenario(50, Integer.MAX_VALUE);
    assertThat(scenario.count(LinkDown.class)).isGreaterThan(20);
    assertThat(scenario.count(LinkUp.class)).isGreaterThan(20);
    Configuration base =
        new Configuration(
            Algorithms.named("manet"), CROWD.topology(), IdOrders.sparse(30, 1), Cases.ALL_START);
    Run run = new Simulator(scenario.fit(base)).script(scenario.cues()).run();
    assertThat(run.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(run.faults()).isEqualTo(scenario.cues().size());
    assertThat(run.leaders()).hasSize(run.components());
  }

  @Test
  void onlyLinksThatFormAreSpare() {
    Scenario scenario = CROWD.scenario(5, Integer.MAX_VALUE);
    assertThat(scenario.topology().links().stream().filter(Link::spare).count())
        .isBetween(1L, (long) scenario.count(LinkUp.class));
  }

  @Test
  void theSeedFixesTheMovementAndALimitCutsItShort() {
    assertThat(CROWD.scenario(50, 7).cues()).isEqualTo(CROWD.scenario(50, 99).cues().subList(0, 7));
    assertThat(new RandomWaypoint(30, 0.2, 0.02, 0, 6).scenario(50, 7).cues())
        .isNotEqualTo(CROWD.scenario(50, 7).cues());
  }

  @Test
  void aRangeAcrossTheSquareKeepsEveryLink() {
    RandomWaypoint near = new RandomWaypoint(6, 1.5, 0.3, 0, 1);
    assertThat(near.topology().isComplete()).isTrue();
    assertThat(near.scenario(100, 99).cues()).isEmpty();
  }

  @Test
  void nodesWaitAtTheirWaypoints() {
    assertThat(
            new RandomWaypoint(30, 0.2, 9, 4, 1)
                .scenario(12, 9999).cues().stream().map(ScriptedEvent::step))
        .containsOnly(1L, 6L, 11L);
  }

  @Test
  void tooMuchMovementIsRefused() {
    assertThatThrownBy(() -> CROWD.scenario(Integer.MAX_VALUE, 1))
        .isInstanceOf(InvalidInputException.class);
  }
}
