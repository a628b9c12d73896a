package hustings.verify.prove;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Plan;
import hustings.verify.scope.Sweep;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Neither proof on abstract ids says {@code holds} where a search with real ids finds a violation.
 */
class IdSoundnessTest {
  private static final Limits LIMITS = Limits.none().withThreads(1);

  /** What became of some generated cases. */
  private static final class Census {
    int cases;
    int wrong;
    int proved;
    int cutOff;
    final Set<Property> broken = new TreeSet<>();

    /** Searches a case in every id order on some networks, until something is broken. */
    void add(IdProof proof, Configuration example, List<Topology> networks) {
      boolean closes = proof.check(example, LIMITS).verdict() == Verdict.HOLDS;
      cases++;
      proved += closes ? 1 : 0;
      boolean whole = true;
      for (Topology network : networks) {
        Conditions conditions = example.conditions();
        // A proof also speaks for duplicates.
        conditions =
            closes && network.nodes() <= 2
                ? conditions.with(Budget.of(Fault.DUPLICATE, 1))
                : conditions;
        Sweep sweep =
            new Sweep(
                example.algorithm(), "", List.of(network), IdOrders.ALL, conditions, Set.of());
        for (Configuration real : Plan.configurations(List.of(sweep))) {
          Result search = new Explorer().check(real, LIMITS.withMaxStates(closes ? 20_000 : 1_000));
          Violation violation = search.violation();
          if (violation != null) {
            assertThat(closes).as("%s is proved, but %s", search.scope(), violation).isFalse();
            broken.add(violation.property());
            wrong++;
            return;
          }
          whole &= search.verdict() == Verdict.HOLDS;
        }
        if (!whole || (!closes && network.nodes() == 4)) {
          break;
        }
      }
      cutOff += closes && !whole ? 1 : 0;
    }

    Census mixed() {
      assertThat(wrong).as("%s", this).isGreaterThan(cases / 5);
      assertThat(proved).as("%s", this).isGreaterThan(cases / 5);
      assertThat(cutOff).as("%s", this).isLessThan(proved / 3);
      return this;
    }

    @Override
    public String toString() {
      return "%d cases: %d wrong %s, %d proved, of which %d were cut off"
          .formatted(cases, wrong, broken, proved, cutOff);
    }
  }

  private static Census rings(int firstSeed, int count, int largest) {
    Census census = new Census();
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      census.add(
          new RingProof(), TableElection.generate(seed), TopologySpecs.parse("ring:1.." + largest));
    }
    return census.mixed();
  }

  private static Census graphs(int firstSeed, int count) {
    Census census = new Census();
    for (int seed = firstSeed; seed < firstSeed + count; seed++) {
      Configuration example = TreeElection.generate(seed);
      if (seed % 5 == 4) {
        // Here a step often has several results.
        Configuration ring = TableElection.generate(seed);
        int nodes = 2 + seed % 2;
        example =
            new Configuration(
                ring.algorithm(),
                Topologies.ring(nodes),
                IdOrders.sparse(nodes, 1),
                ring.conditions());
      }
      census.add(new AssignmentProof(), example, List.of(example.topology()));
    }
    return census.mixed();
  }

  @Test
  void onAFewRings() {
    assertThat(rings(0, 80, 3).broken).contains(Property.VALIDITY, Property.COMPLETION);
  }

  @Test
  void onAFewGraphs() {
    assertThat(graphs(0, 40).broken).contains(Property.VALIDITY, Property.COMPLETION);
  }

  @Test
  @Tag("long")
  void onThousandsOfRings() {
    Census census = rings(1_000, 2_000, 5);
    System.out.println("rings: " + census);
    assertThat(census.broken)
        .contains(Property.STABILITY, Property.TERMINATION, Property.EXCEPTION);
  }

  @Test
  @Tag("long")
  void onThousandsOfGraphs() {
    Census census = graphs(1_000, 2_000);
    System.out.println("graphs: " + census);
    assertThat(census.broken).contains(Property.TERMINATION, Property.EXCEPTION);
  }
}
