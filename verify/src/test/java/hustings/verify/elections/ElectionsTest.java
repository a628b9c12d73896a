package hustings.verify.elections;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.elections.Checks.assertBreaks;
import static hustings.verify.elections.Checks.assertHolds;
import static hustings.verify.elections.Checks.faults;
import static hustings.verify.elections.Checks.one;
import static hustings.verify.elections.Checks.sweep;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Requirement;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Bully;
import hustings.model.algorithms.Echo;
import hustings.model.algorithms.Manet;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.verify.scope.Sweep;
import hustings.verify.wrong.Altered;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every schedule of the right algorithms, with any starters. */
class ElectionsTest {
  /** The counts notice a change that still elects correctly, in an algorithm or a reduction. */
  @ParameterizedTest
  @CsvSource({
    "lelann, ring:1..5, 34, 22291",
    "lelann-list, ring:1..5, 34, 20313",
    "chang-roberts, ring:1..5, 34, 2208",
    "peterson, ring:1..5, 34, 2725",
    "hirschberg-sinclair, ring:1..5, 34, 287653",
    "van-leeuwen-tan, ring:1..5, 34, 27008",
    "bully, complete:1..4, 33, 1216593",
    "tree, all-graphs:5, 772, 234955",
    "echo, all-graphs:4, 44, 112110",
    "manet, all-graphs:4, 75, 10283"
  })
  void holdsForAllIdOrders(String name, String networks, int count, long states) {
    List<Configuration> all = sweep(Algorithms.named(name), networks, DEFAULT);
    assertThat(all).hasSize(count);
    assertThat(assertHolds(all)).isEqualTo(states);
  }

  @ParameterizedTest
  @CsvSource({"tree", "echo", "manet"})
  void holdsWithParallelLinksAndLoops(String name) {
    assertHolds(sweep(Algorithms.named(name), "graph:3:0-1,1-0,1-1,1-2", DEFAULT));
  }

  @ParameterizedTest
  @CsvSource({
    "lelann-list, ring:1..3",
    "chang-roberts, ring:1..4",
    "hirschberg-sinclair, ring:1..3",
    "van-leeuwen-tan, ring:1..4",
    "bully, complete:1..3",
    "tree, all-graphs:4",
    "echo, all-graphs:3",
    "manet, all-graphs:3"
  })
  void survivesWhatItDeclares(String name, String networks) {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    assertThat(algorithm.spec().survives()).isNotEmpty();
    for (Fault fault : algorithm.spec().survives()) {
      assertHolds(under(fault, algorithm, networks));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "lelann, ring:2, REORDERING, VALIDITY",
    "peterson, ring:2, REORDERING, EXCEPTION",
    "tree, all-graphs:3, DUPLICATE, STABILITY",
    "tree, all-graphs:2, PRIOR_DAMAGE, COMPLETION",
    "echo, all-graphs:3, DUPLICATE, VALIDITY",
    "bully, complete:3, PRIOR_DAMAGE, COMPLETION",
    "bully, complete:2, LOSS, VALIDITY",
    "manet, all-graphs:2, LOSS, VALIDITY"
  })
  void failsUnderWhatItDoesNot(String name, String networks, Fault fault, String property) {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    assertThat(algorithm.spec().survives(fault)).isFalse();
    assertBreaks(Property.named(property), under(fault, algorithm, networks));
  }

  private static List<Configuration> under(Fault fault, Algorithm<?, ?> algorithm, String on) {
    return switch (fault) {
      case REORDERING -> sweep(algorithm, on, DEFAULT.unordered());
      case LOSS -> sweep(algorithm, on, DEFAULT.with(Budget.of(Fault.LOSS, 1)));
      case DUPLICATE -> sweep(algorithm, on, DEFAULT.with(Budget.of(Fault.DUPLICATE, 1)));
      case CRASH -> sweep(algorithm, on, faults(2, 0, 0));
      case RECOVERY -> sweep(algorithm, on, faults(2, 1, 0));
      case CUT -> sweep(algorithm, on, DEFAULT.with(Budget.of(Fault.CUT, 1)));
      case CHANGE -> sweep(algorithm, on, faults(0, 0, 2));
      case PRIOR_DAMAGE ->
          Stream.of(Sweep.Each.DOWN, Sweep.Each.CRASHED)
              .flatMap(each -> sweep(algorithm, on, DEFAULT, each).stream())
              .filter(configuration -> configuration.nodes() > 1)
              .toList();
    };
  }

  @Test
  void theWrongVanLeeuwenTansElectTwoLeaders() {
    Algorithm<?, ?> published = Algorithms.named("van-leeuwen-tan-published");
    assertBreaks(Property.AGREEMENT, List.of(one(published, "ring:4", DEFAULT, 1, 3, 2, 4)));
    Algorithm<?, ?> shortcut = Algorithms.named("van-leeuwen-tan-shortcut");
    assertHolds(sweep(shortcut, "ring:1..5", DEFAULT));
    assertBreaks(
        Property.AGREEMENT, List.of(one(shortcut, "ring:8", DEFAULT, 1, 2, 7, 3, 4, 8, 5, 6)));
  }

  @Test
  void bullyHasTwoLeadersForAWhileWhenTimeoutsComeEarly() {
    var watched =
        new Altered<>(new Bully()) {
          @Override
          public List<Requirement<Bully.State>> properties() {
            return List.of(
                Requirement.always(
                    "one-leader",
                    nodes ->
                        nodes.states().stream()
                                .flatMapToLong(state -> state.leader().stream())
                                .distinct()
                                .count()
                            < 2));
          }
        };
    assertHolds(List.of(one(watched, "complete:3", DEFAULT, 1, 2, 3)));
    Configuration early = one(watched, "complete:3", DEFAULT.withEarlyTimeouts(), 1, 2, 3);
    assertBreaks(early.properties().find("one-leader"), List.of(early));
  }

  @Test
  void bullyHoldsOnFourNodesWithACrash() {
    assertHolds(List.of(one(new Bully(), "complete:4", faults(1, 0, 0), 1, 2, 3, 4)));
  }

  @Test
  @Tag("long")
  void holdsAtTheLargestScopes() {
    assertHolds(List.of(one(new Bully(), "complete:4", faults(1, 1, 0), 1, 2, 3, 4)));
    assertHolds(sweep(new Manet(), "all-graphs:3", faults(0, 0, 3)));
    assertHolds(sweep(new Echo(), "all-graphs:4", DEFAULT, Sweep.Each.DOWN));
  }
}
