package hustings.verify.hive;

import static hustings.verify.hive.Hives.assertBreaks;
import static hustings.verify.hive.Hives.configure;
import static hustings.verify.hive.Hives.explore;
import static hustings.verify.hive.Hives.hunt;
import static hustings.verify.hive.Hives.node;
import static hustings.verify.hive.Hives.prove;
import static hustings.verify.hive.Hives.withLargestAt;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import hustings.verify.hive.WrongHive.Mistake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class WrongHiveTest {
  /** The coordinates say where the largest id is. */
  @ParameterizedTest
  @CsvSource({
    "WAVE_STAYS_IN_ITS_LAYER, 2, -1, 2, 0, 1, step 5, COMPLETION",
    "SKIPS_THE_COMPARISON, 1, 1, 0, 0, 0, step 2, VALIDITY",
    "SKIPS_THE_COMPARISON, 2, 1, 0, 0, 0, step 2, VALIDITY",
    "ANY_TWO_ARCS_MAKE_A_RING, 2, -1, 2, 0, 1, step 2, VALIDITY",
    "OVERTAKES_ITS_OWN_RING, 2, -1, 2, 0, 1, step 2, VALIDITY",
    "RELAY_LOSES_THE_RING_RESULT, 2, 2, 0, 0, 1, step 2, VALIDITY",
    "CENTRE_WAITS_ONLY_FOR_BELOW, 2, -1, 2, 0, 1, step 2, VALIDITY",
    "NO_WAY_ROUND_TO_LINK_4, 2, -1, 2, 0, 1, step 5, COMPLETION",
    "ANNOUNCEMENT_STAYS_IN_ITS_LAYER, 2, -1, 2, 0, 1, step 6, COMPLETION",
    "STAYS_A_CANDIDATE, 2, -1, 2, 0, 1, step 6, COMPLETION"
  })
  void aWrongHiveIsNotProvedAndASearchBreaksIt(
      Mistake mistake, int size, int x, int y, int z, int v, String step, String broken) {
    Topology hive = Topologies.hive(size);
    Configuration configuration =
        withLargestAt(node(hive, x, y, z, v), new WrongHive(mistake), hive, Conditions.DEFAULT);
    assertStopsAt(step, configuration);
    assertBreaks(hunt(configuration), Property.named(broken));
  }

  @Test
  void anEndlessAnnouncementIsNotProved() {
    Configuration configuration =
        configure(
            new WrongHive(Mistake.ANNOUNCES_FOR_EVER),
            Topologies.hive(1),
            Conditions.DEFAULT.with(Starters.of(0)));
    assertStopsAt("step 3", configuration);
    assertBreaks(explore(configuration), Property.TERMINATION);
  }

  /** Two waves must block each other, and no search has made them do so below size 3. */
  @Test
  void candidatesThatIgnoreWavesAreNotProvedAndDeadlockAtSizeThree() {
    WrongHive wrong = new WrongHive(Mistake.CANDIDATE_IGNORES_WAVES);
    assertStopsAt("step 5", configure(wrong, Topologies.hive(2), Conditions.DEFAULT));
    Topology hive = Topologies.hive(3);
    Starters pair = Starters.of(node(hive, -2, 1, 3, 2), node(hive, -1, 0, 3, 2));
    Configuration configuration = configure(wrong, hive, Conditions.DEFAULT.with(pair));
    assertStopsAt("step 5", configuration);
    assertBreaks(hunt(configuration), Property.COMPLETION);
  }

  private static void assertStopsAt(String step, Configuration configuration) {
    Result result = prove(configuration);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains(step);
  }

  @Tag("long")
  @ParameterizedTest
  @EnumSource(names = "CANDIDATE_IGNORES_WAVES", mode = EnumSource.Mode.EXCLUDE)
  void aPlainCheckFindsIt(Mistake mistake) {
    assertThat(Election.of(new WrongHive(mistake)).check().verdict()).isEqualTo(Verdict.VIOLATED);
  }

  /** Thousands of seeded runs at size 3 can miss this deadlock, and the samples have far fewer. */
  @Tag("long")
  @Test
  void aPlainCheckDoesNotPassCandidatesThatIgnoreWaves() {
    Result result = Election.of(new WrongHive(Mistake.CANDIDATE_IGNORES_WAVES)).check();
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains("step 5");
  }
}
