package hustings.verify.prove;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The prover never says {@code holds} where a search of the global states finds a violation. */
class SoundnessTest {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  /** What became of a range of generated cases. */
  private static final class Census {
    int cases;
    int wrong;
    int right;
    int proved;
    int provedButTooLarge;
    final Set<Property> broken = new HashSet<>();

    Census(Generator generator, int firstSeed, int count) {
      for (int seed = firstSeed; seed < firstSeed + count; seed++) {
        add(generator.generate(seed));
      }
    }

    private void add(Configuration generated) {
      Result proof = new Prover().check(generated, LIMITS);
      assertThat(proof.verdict()).isIn(Verdict.HOLDS, Verdict.INCONCLUSIVE);
      boolean closes = proof.verdict() == Verdict.HOLDS;
      // A proof also speaks for unordered links, whose executions include the others.
      Configuration searched =
          closes ? generated.with(generated.conditions().unordered()) : generated;
      Result search = new Explorer().check(searched, LIMITS.withMaxStates(3_000).unreduced());
      if (closes && search.verdict() == Verdict.INCONCLUSIVE) {
        search = new Explorer().check(searched, LIMITS.withMaxStates(100_000));
      }
      if (closes && search.verdict() == Verdict.HOLDS) {
        // And for duplicates. This search may be cut off.
        Configuration copying =
            generated.with(generated.conditions().with(Budget.of(Fault.DUPLICATE, 2)));
        assertThat(new Explorer().check(copying, LIMITS.withMaxStates(500).unreduced()).violation())
            .as("%s is proved", generated.algorithm())
            .isNull();
      }
      Violation violation = search.violation();
      if (violation != null) {
        assertThat(closes).as("%s is proved, but %s", generated.algorithm(), violation).isFalse();
        broken.add(violation.property());
        wrong++;
      }
      cases++;
      right += search.verdict() == Verdict.HOLDS ? 1 : 0;
      proved += closes ? 1 : 0;
      provedButTooLarge += closes && search.verdict() != Verdict.HOLDS ? 1 : 0;
    }

    void assertMostAreWrongAndAFairShareProved() {
      assertThat(wrong).as("%s", this).isGreaterThan(cases / 2);
      assertThat(proved).as("%s", this).isGreaterThan(cases / 4);
      assertThat(provedButTooLarge).as("%s", this).isLessThan(proved / 20);
      assertThat(broken)
          .containsExactlyInAnyOrder(
              Property.AGREEMENT,
              Property.VALIDITY,
              Property.STABILITY,
              Property.COMPLETION,
              Property.TERMINATION,
              Property.EXCEPTION);
    }

    @Override
    public String toString() {
      return "%d cases: %d wrong, %d right, %d proved, of which %d were too large to search"
          .formatted(cases, wrong, right, proved, provedButTooLarge);
    }
  }

  @Test
  @Tag("wide")
  void onSmallGraphs() {
    new Census(Generator.of(), 0, 4_000).assertMostAreWrongAndAFairShareProved();
  }

  @Test
  @Tag("wide")
  void onOneWayRings() {
    new Census(Generator.of(Feature.ONE_WAY_RING), 0, 2_000)
        .assertMostAreWrongAndAFairShareProved();
  }

  @Test
  @Tag("wide")
  void whereHandlersMaySetTimers() {
    Census census = new Census(Generator.of(Feature.TIMERS).withMaxNodes(2), 0, 1_000);
    assertThat(census.wrong).isGreaterThan(250);
    assertThat(census.proved).isGreaterThan(100);
  }

  @Test
  @Tag("wide")
  @Tag("long")
  void whereEveryNodeStartsOrOnlyTheWinnerKnows() {
    for (Generator generator :
        List.of(
            Generator.of(Feature.STARTS_ALL),
            Generator.of(Feature.UNANNOUNCED),
            Generator.of(Feature.STARTS_ALL, Feature.UNANNOUNCED, Feature.ONE_WAY_RING))) {
      Census census = new Census(generator, 0, 1_000);
      assertThat(census.wrong).as("%s", census).isGreaterThan(300);
      assertThat(census.proved).as("%s", census).isGreaterThan(200);
    }
  }

  @Test
  @Tag("wide")
  void whereNodesBeginWithALeader() {
    Census census = new Census(Generator.of(Feature.OLD_LEADER), 0, 1_000);
    assertThat(census.wrong).as("%s", census).isGreaterThan(300);
    assertThat(census.proved).as("%s", census).isGreaterThan(10);
  }

  @Test
  @Tag("long")
  void onManyMoreCases() {
    survey(Generator.of(), 70_000);
    survey(Generator.of(Feature.ONE_WAY_RING), 25_000);
    survey(Generator.of().withMaxNodes(5), 5_000);
  }

  /** Few enough cases to run against every mutant of the prover. */
  @Test
  void onAFewCases() {
    Census census = new Census(Generator.of(), 5_000, 120);
    assertThat(census.wrong).isGreaterThan(50);
    assertThat(census.proved).isGreaterThan(25);
  }

  private static void survey(Generator generator, int count) {
    Census census = new Census(generator, 10_000, count);
    System.out.println(generator + ": " + census);
    assertThat(census.wrong).isGreaterThan(count / 2);
    assertThat(census.proved).isGreaterThan(count / 5);
  }
}
