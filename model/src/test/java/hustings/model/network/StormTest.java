package hustings.model.network;

import static hustings.model.network.Puppet.does;
import static hustings.model.network.Puppet.holds;
import static hustings.model.network.Puppet.sends;
import static hustings.model.topology.Topologies.complete;
import static hustings.model.topology.Topologies.path;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.Leadership;
import hustings.model.Requirement;
import hustings.model.network.Event.Deliver;
import hustings.model.network.Event.Elapse;
import hustings.model.network.Event.Start;
import hustings.model.network.Event.Timeout;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StormTest {
  private static final Conditions TERMS =
      Conditions.DEFAULT.with(Starters.ALL).with(new Terms(2, 1, 1)).with(Budget.of(Fault.CUT, 1));

  /** Three started nodes of an election with terms, each with a timer that is always due. */
  private static Stage withTerms(List<Requirement<Puppet.State>> properties) {
    Puppet puppet = new Puppet(Stage.spec().leadership(Leadership.PER_TERM));
    puppet.properties = properties;
    Stage stage = new Stage(puppet, complete(3), TERMS);
    for (int node = 0; node < 3; node++) {
      stage.play(new Start(node), does(out -> out.set("due", 0)));
    }
    return stage;
  }

  private static Violation leads(Stage stage, int node, long term) {
    return stage.play(
        new Timeout(node, "due"),
        (self, state, out) -> {
          out.set("due", 0);
          return holds(self.id(), term).run(self, state, out);
        });
  }

  private static Stage lossy(long delay) {
    Stage stage =
        new Stage(
            Stage.spec().eventual(),
            path(3),
            Conditions.DEFAULT
                .with(Starters.of(1))
                .with(Links.LOSSY)
                .with(Budget.of(Fault.CRASH, 1))
                .with(Timing.PUNCTUAL.withDelay(delay).with(new TimeGrid(1, 1, false))));
    stage.play(
        new Start(1),
        does(
            out -> {
              out.set("wait", 9);
              out.sendAll("old");
            }));
    return stage;
  }

  @Test
  void whatALossyLinkHoldsMayArriveForOneDelayOfTheCalm() {
    Stage stage = lossy(2);
    stage.play(new Crash(0));
    stage.play(new Deliver(1, 0, 0));
    stage.play(new Event.Calm());
    assertThat(stage.inFlight(0, 0)).isEmpty();
    for (int tick = 0; tick <= 2; tick++) {
      assertThat(stage.events()).containsExactly(new Deliver(2, 0, 0), new Elapse(1));
      stage.play(new Elapse(1));
    }
    assertThat(stage.inFlight(2, 0)).isEmpty();
    assertThat(stage.events()).containsExactly(new Elapse(6));
  }

  @Test
  void withNoDelayNothingOutlastsTheStorm() {
    Stage stage = lossy(0);
    stage.play(new Event.Calm());
    assertThat(stage.events()).doesNotHaveAnyElementsOfTypes(Deliver.class);
    assertThat(stage.world.globals().phase().lateFor()).isNegative();
  }

  @Test
  void aMessageOfTheStormIsNeverOwedAndOneOfTheCalmIs() {
    Stage stage = lossy(2);
    assertThat(Obligation.isStormy(stage.world, new Elapse(1))).isTrue();
    stage.play(new Event.Calm());
    stage.play(new Deliver(0, 0, 0), sends(0, "new"));
    assertThat(Obligation.in(stage.world))
        .containsExactly(new Obligation(1, new Input.Receive(0, "new")));
    assertThat(Obligation.isStormy(stage.world, new Deliver(2, 0, 0))).isTrue();
    assertThat(Obligation.isStormy(stage.world, new Deliver(1, 0, 0))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theCalmWaitsForEveryStartOnlyWhereThereAreTerms(boolean terms) {
    Stage stage =
        new Stage(
            Stage.spec().quorum().leadership(terms ? Leadership.PER_TERM : Leadership.EVENTUAL),
            complete(2),
            Conditions.DEFAULT.with(Links.LOSSY).with(Terms.USUAL));
    assertThat(stage.world.awaitedStarts()).isEqualTo(2);
    assertThat(Rules.allows(stage.world, new Event.Calm())).isEqualTo(!terms);
  }

  @Test
  void theStormRemembersWhoLedEveryTerm() {
    Stage stage = withTerms(List.of());
    assertThat(leads(stage, 0, 2)).isNull();
    assertThat(leads(stage, 1, 1)).isNull();
    assertThat(leads(stage, 1, 3)).isNull();
    assertThat(leads(stage, 2, 2).nodes()).containsExactly(0, 2);
  }

  @Test
  void andTheCalmWhoLedTheLatest() {
    Stage stage = withTerms(List.of());
    leads(stage, 0, 1);
    leads(stage, 1, 2);
    stage.play(new Event.Calm());
    assertThat(stage.world.globals().led()).containsExactly(new Globals.Lead(2, 1));
    assertThat(leads(stage, 0, 3)).isNull();
    assertThat(leads(stage, 2, 3).property()).isEqualTo(Property.ONE_PER_TERM);
  }

  @Test
  void theStormAdmitsAnyCallThatRaisesNoTermPastItsBound() {
    Stage stage = withTerms(List.of());
    List<Boolean> admitted = new ArrayList<>();
    for (long term : List.of(2, 3, 3)) {
      leads(stage, 0, term);
      admitted.add(Storm.admits(stage.world.globals(), stage.outcome.reaction()));
    }
    assertThat(admitted).containsExactly(true, false, true);
  }

  @Test
  void aNodeThatNobodyHearsIsLeftOutAtOnce() {
    Stage stage = withTerms(List.of());
    stage.play(new Cut(List.of(0L), List.of(1L, 2L), false));
    stage.play(new Event.Calm());
    assertThat(stage.events()).containsExactly(new Event.LeaveOut(0));
  }

  @Test
  void unlessAPropertyMayWatchItAndThenWhenItsTermsAreUsedUp() {
    Stage stage =
        withTerms(
            List.of(
                Requirement.always(
                    "heard",
                    nodes ->
                        !nodes.reaches(2, 0) || nodes.reaches(0, 2) || nodes.state(0).term() < 9)));
    stage.play(new Cut(List.of(0L), List.of(1L, 2L), false));
    stage.play(new Event.Calm());
    leads(stage, 0, 2);
    assertThat(stage.events()).contains(new Timeout(0, "due"));
    assertThat(leads(stage, 0, 9).property().label()).isEqualTo("heard");
    assertThat(stage.events()).containsExactly(new Event.LeaveOut(0));
    assertThat(stage.play(new Event.LeaveOut(0))).isNull();
    assertThat(stage.events()).containsExactly(new Timeout(1, "due"), new Timeout(2, "due"));
  }

  @Test
  void aCutMayHealOnceTheBudgetIsSpent() {
    Stage stage = new Stage(path(2), Conditions.DEFAULT.with(Budget.of(Fault.CUT, 1)));
    stage.play(new Cut(List.of(0L), List.of(1L), true));
    assertThat(stage.world.globals().allowsFaults()).isTrue();
    stage.play(new Heal(List.of(0L), List.of(1L), true));
    assertThat(stage.world.globals().allowsFaults()).isFalse();
  }
}
