package hustings.verify.elections;

import static hustings.verify.elections.Checks.one;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Spec;
import hustings.model.algorithms.Bully;
import hustings.model.algorithms.HirschbergSinclair;
import hustings.model.algorithms.Hive;
import hustings.model.algorithms.HiveTolerant;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.network.Starters;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Replay;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Rules that an election could break and still hold, but that other people implement. */
class DocumentedRulesTest {
  private static final Conditions ALL_START = Conditions.DEFAULT.with(Starters.ALL);

  private static List<Reaction> reactions(Configuration configuration) {
    return Replay.steps(new Simulator(configuration).traced().run().trace()).stream()
        .map(step -> step.outcome().reaction())
        .filter(Objects::nonNull)
        .toList();
  }

  private static <M> Stream<M> sent(Stream<Reaction> reactions, Class<M> type) {
    return reactions
        .flatMap(reaction -> reaction.sends().stream())
        .map(Send::message)
        .filter(type::isInstance)
        .map(type::cast);
  }

  @Test
  void hirschbergSinclairProbesTwiceAsFarInEachPhase() {
    Configuration ring = one(new HirschbergSinclair(), "ring:6", ALL_START, 1, 2, 3, 4, 5, 6);
    Stream<Reaction> atLargest = reactions(ring).stream().filter(each -> each.after().node() == 5);
    assertThat(sent(atLargest, HirschbergSinclair.Probe.class))
        .map(HirschbergSinclair.Probe::hops)
        .containsExactly(1, 1, 2, 2, 4, 4, 8, 8);
  }

  @Test
  void aBullyThatIsAnsweredStandsDown() {
    List<Reaction> run = reactions(one(new Bully(), "complete:3", ALL_START, 2, 1, 3));
    assertThat(sent(run.stream(), Bully.Coordinator.class))
        .containsExactly(new Bully.Coordinator(3), new Bully.Coordinator(3));
  }

  @Test
  void aTolerantHiveNodeIsACandidateFromWakingUntilItDecides() {
    assertThat(reactions(one(new HiveTolerant(), "hive:1", ALL_START, 1, 2, 3, 4, 5, 6)))
        .map(reaction -> reaction.after().state())
        .allMatch(state -> state.candidate() == state.leader().isEmpty());
  }

  @Test
  void onlyThePublishedHiveIsFlawed() {
    Spec repaired = new Hive(Hive.Version.REPAIRED).spec();
    Spec published = new Hive(Hive.Version.PUBLISHED).spec();
    assertThat(List.of(repaired.name(), published.name()))
        .containsExactly("hive", "hive-published");
    assertThat(repaired.flaw()).isEmpty();
    assertThat(published.flaw()).isPresent();
  }
}
