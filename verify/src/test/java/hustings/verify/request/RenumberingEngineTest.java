package hustings.verify.request;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.algorithms.Bully;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.topology.Link;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.api.Election;
import hustings.verify.explore.Explorer;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import hustings.verify.wrong.Altered;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RenumberingEngineTest {
  private static final Conditions RECOVERY =
      Conditions.DEFAULT.with(Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1));

  private static boolean alike(Configuration configuration) {
    return HandlerComparison.alike(
        RenumberingEngine.ascending(configuration), configuration, 10_000);
  }

  private static boolean alike(Algorithm<?, ?> algorithm, Conditions conditions) {
    return alike(
        new Configuration(algorithm, Topologies.complete(3), new long[] {3, 1, 2}, conditions));
  }

  @Test
  void everyOrderOfBullyCostsOneSearch() {
    Election bully =
        Election.of(new Bully()).option("topology", "complete:4").option("engine", "explore");
    Result all = bully.option("ids", "all").assertHolds();
    assertThat(all.figure("configurations")).isEqualTo(24);
    assertThat(all.notes()).contains(RenumberingEngine.NOTE);
    assertThat(all.figure("states"))
        .isEqualTo(bully.option("ids", "ascending").assertHolds().figure("states"));
  }

  @Test
  void aPortThatMattersOnlyAfterAFaultIsNoticed() {
    var onNotice =
        new Altered<>(new Bully()) {
          @Override
          public Bully.State linkUp(
              Node self, Bully.State state, int port, Outbox<Bully.Message> out) {
            return port == 0 ? start(self, state, out) : state;
          }
        };
    var onRestart =
        new Altered<>(new Bully()) {
          @Override
          public Bully.State restart(Node self, Bully.State state) {
            return self.neighbour(0) == 1 ? state : initial(self);
          }
        };
    var onLoss =
        new Altered<>(new Bully()) {
          @Override
          public Bully.State linkDown(
              Node self, Bully.State state, int port, Outbox<Bully.Message> out) {
            return port == 0 ? start(self, state, out) : state;
          }
        };
    assertThat(alike(new Bully(), RECOVERY)).isTrue();
    assertThat(List.of(onNotice, onLoss, onRestart))
        .allMatch(each -> alike(each, Conditions.DEFAULT))
        .noneMatch(each -> alike(each, RECOVERY));
  }

  @Test
  void aPortThatMattersOnlyOnATimeoutIsNoticed() {
    var onTimeout =
        new Altered<>(new Bully()) {
          @Override
          public Bully.State timeout(
              Node self, Bully.State state, String name, Outbox<Bully.Message> out) {
            return self.neighbour(0) == 1 ? state : start(self, state, out);
          }
        };
    assertThat(alike(onTimeout, Conditions.DEFAULT)).isFalse();
  }

  @Test
  void damageMovesWithItsNodes() {
    Configuration given =
        new Configuration(
            new Bully(),
            Topologies.complete(3),
            new long[] {3, 1, 2},
            Conditions.DEFAULT.with(Damage.downLink(0)));
    Configuration sorted = RenumberingEngine.ascending(given);
    Link down = sorted.topology().links().get(sorted.conditions().damage().downLinks().get(0));
    assertThat(List.of(sorted.id(down.a()), sorted.id(down.b()))).containsExactlyInAnyOrder(3L, 1L);
  }

  @Test
  void aPropertyThatMayNameANodeRulesRenumberingOut() {
    var watched =
        new Altered<>(new Bully()) {
          @Override
          public List<Requirement<Bully.State>> properties() {
            return List.of(Requirement.always("first", nodes -> nodes.id(0) == 1));
          }
        };
    Configuration bully =
        new Configuration(
            new Bully(), Topologies.complete(4), new long[] {1, 2, 3, 4}, Conditions.DEFAULT);
    assertThat(RenumberingEngine.appliesTo(bully, 24)).isTrue();
    assertThat(RenumberingEngine.appliesTo(bully.with(watched), 24)).isFalse();
  }

  @Test
  void ordersThatAreAlikeHaveAsManyStates() {
    compare(0, 60);
  }

  @Test
  @Tag("long")
  void ordersThatAreAlikeHaveAsManyStatesOnThousands() {
    compare(60, 3000);
  }

  private static void compare(int firstSeed, int endSeed) {
    Limits limits = Limits.none().withThreads(1).withMaxStates(2000).unreduced();
    Generator generator =
        Generator.of(Feature.FAULTS, Feature.LINK_NOTICES, Feature.EVENTUAL, Feature.TIMERS)
            .withMaxNodes(3);
    int[] counts = new int[2];
    for (int seed = firstSeed; seed < endSeed; seed++) {
      Configuration given = generator.generate(seed);
      Conditions conditions = given.conditions().with(Selection.USUAL.judging(List.of("bound")));
      if (given.nodes() == 3
          && conditions.damage().downLinks().stream().allMatch(link -> link < 3)) {
        Configuration complete =
            new Configuration(given.algorithm(), Topologies.complete(3), given.ids(), conditions);
        boolean alike = alike(complete);
        counts[alike ? 1 : 0]++;
        if (alike) {
          Result ours = new Explorer().check(complete, limits);
          Result theirs = new Explorer().check(RenumberingEngine.ascending(complete), limits);
          assertThat(ours.verdict()).as("%s", given.algorithm()).isEqualTo(theirs.verdict());
          if (conditions.starters().mode() == Starters.Mode.ANY) {
            assertThat(ours.figures()).as("%s", given.algorithm()).isEqualTo(theirs.figures());
          }
        }
      }
    }
    assertThat(IntStream.of(counts)).allMatch(count -> count > (endSeed - firstSeed) / 30);
  }
}
