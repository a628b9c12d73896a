package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.NodeState;
import hustings.model.Requirement;
import hustings.model.Winner;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Clock;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Links;
import hustings.model.network.Rules;
import hustings.model.network.Selection;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Timing;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.generated.Feature;
import hustings.verify.generated.Generator;
import hustings.verify.generated.RandomMachine;
import hustings.verify.generated.SymmetricMachine;
import hustings.verify.generated.TimedGenerator;
import hustings.verify.wrong.Altered;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * On generated algorithms, under every fault and timing model, each reduction alone and all
 * together give the unreduced verdict. One violation hides another, so each must also keep all that
 * a verdict could rest on.
 */
class ReductionAgreementTest {
  private static final List<Reduction> SINGLE =
      List.of(
          Reduction.PERSISTENT_SETS,
          Reduction.SLEEPING_FAULTS,
          Reduction.IGNORED_MESSAGES,
          Reduction.SYMMETRY);

  private static final Thresholds AT_ONCE = new Thresholds(0, 0, Thresholds.USUAL.luck());

  /**
   * What a search has seen.
   *
   * @param resting the states that are quiet or let time pass
   * @param local each node's own states
   * @param all every state, if a property reads them all
   */
  private record Seen(Set<Object> resting, Set<Object> local, Set<Object> all) {}

  private final Map<Set<Reduction>, Integer> smaller = new HashMap<>();
  private Limits limits = Limits.none().withThreads(1).withMaxStates(1000);

  @Test
  void eachReductionKeepsTheVerdict() {
    compare(0, 300);
  }

  @Test
  @Tag("long")
  void eachReductionKeepsTheVerdictOnThousands() {
    limits = limits.withMaxStates(2000);
    compare(300, 8000);
  }

  private void compare(int firstSeed, int endSeed) {
    for (int seed = firstSeed; seed < endSeed; seed++) {
      Configuration configuration = seed % 2 == 0 ? generate(seed / 2) : symmetric(seed);
      compareVerdicts(configuration);
      compareStates(configuration, seed % 3 == 0, seed % 4 < 2);
    }
    assertThat(choices())
        .allSatisfy(
            choice ->
                assertThat(smaller.get(choice))
                    .as("%s", smaller)
                    .isGreaterThan((endSeed - firstSeed) / 100));
  }

  /** Sleeping faults leave out only transitions, so the two together must lose no state at all. */
  @Test
  void theImagesOfTheKeptStatesAreAllTheStates() {
    Set<Reduction> both = Set.of(Reduction.SYMMETRY, Reduction.SLEEPING_FAULTS);
    int renamed = 0;
    try (WorkerPool pool = new WorkerPool(1)) {
      for (int seed = 0; seed < 150; seed++) {
        Configuration given = symmetric(seed);
        Configuration configuration =
            BruteForce.everyMoment(
                given.with(given.conditions().with(Selection.USUAL.judging(List.of("bound")))));
        BreadthFirstSearch full = search(configuration, limits.unreduced(), pool);
        if (full.finding == null && full.cutOff == null) {
          BreadthFirstSearch reduced = search(configuration, limits.with(both), pool);
          assertThat(started(reduced).equals(started(full))).as("%s", given.algorithm()).isTrue();
          renamed += reduced.visited.size() < full.visited.size() ? 1 : 0;
        }
      }
    }
    assertThat(renamed).isGreaterThan(50);
  }

  private static Set<Snapshot> started(BreadthFirstSearch search) {
    return worlds(search).stream()
        .filter(world -> world.owedStarts() == 0)
        .map(World::snapshot)
        .collect(Collectors.toSet());
  }

  private static Configuration symmetric(int seed) {
    return withFaults(
        SymmetricMachine.generate(seed), new Random(new SplittableRandom(~seed).nextLong()));
  }

  @Test
  void mergedCopiesHoldOnlyIfTheRealLinksDo() {
    compareMerged(0, 100);
  }

  @Test
  @Tag("long")
  void mergedCopiesHoldOnlyIfTheRealLinksDoOnThousands() {
    limits = limits.withMaxStates(2000);
    compareMerged(100, 2000);
  }

  /** The real search often has no end, but what it finds before it is cut off counts. */
  private void compareMerged(int firstSeed, int endSeed) {
    int held = 0;
    for (int seed = firstSeed; seed < endSeed; seed++) {
      Configuration given = seed % 2 == 0 ? generate(seed) : TimedGenerator.generate(seed);
      Conditions conditions = given.conditions();
      Configuration early =
          given.with(conditions.with(conditions.timing().withEarly(true).withDelay(0)));
      try (WorkerPool pool = new WorkerPool(1)) {
        if (MergedCopies.appliesTo(early)
            && new MergedCopies(early, limits, pool).result() != null) {
          held++;
          assertThat(new Explorer().check(early, limits.unreduced()).violation())
              .as("%s", early.algorithm())
              .isNull();
        }
      }
    }
    assertThat(held).isGreaterThan((endSeed - firstSeed) / 20);
  }

  private static List<Set<Reduction>> choices() {
    return Stream.concat(SINGLE.stream().map(Set::of), Stream.of(Set.of(Reduction.values())))
        .toList();
  }

  private static Configuration generate(int seed) {
    Random random = new Random(new SplittableRandom(~seed).nextLong());
    Feature[] features =
        Stream.of(Feature.values())
            .filter(
                feature ->
                    random.nextInt(
                            feature == Feature.LINK_NOTICES || feature == Feature.EVENTUAL ? 2 : 4)
                        == 0)
            .toArray(Feature[]::new);
    Configuration base =
        switch (random.nextInt(6)) {
          case 0 -> TimedGenerator.generate(seed);
          case 1, 2 ->
              Generator.of(features).withWinners(Winner.values()).withMaxNodes(3).generate(seed);
          default -> RandomMachine.generate(seed);
        };
    return withFaults(base, random);
  }

  private static Configuration withFaults(Configuration base, Random random) {
    Budget budget = Budget.NONE;
    for (int faults = random.nextInt(3); faults > 0; faults--) {
      Fault kind =
          List.of(
                  Fault.LOSS,
                  Fault.DUPLICATE,
                  Fault.CRASH,
                  Fault.RECOVERY,
                  Fault.CHANGE,
                  Fault.CHANGE)
              .get(random.nextInt(6));
      budget = budget.with(kind, budget.get(kind) + 1);
      budget = kind == Fault.RECOVERY ? budget.with(Fault.CRASH, 1) : budget;
    }
    Conditions conditions = base.conditions().with(budget);
    Timing timing = conditions.timing();
    return base.with(
        switch (base.spec().rounds() ? -1 : random.nextInt(10)) {
          case 0, 6 -> conditions.with(timing.withEarly(true));
          case 1, 2 -> conditions.with(timing.withDelay(1));
          case 3 -> conditions.with(timing.withDrift(50));
          case 4 -> conditions.with(Links.LOSSY).with(timing.withEarly(random.nextBoolean()));
          case 5 -> conditions.with(Budget.of(Fault.CUT, 1));
          default -> conditions;
        });
  }

  private void compareVerdicts(Configuration configuration) {
    Result full = new Explorer().check(configuration, limits.unreduced());
    if (full.verdict() == Verdict.INCONCLUSIVE && !full.reason().contains("no node ever started")) {
      return;
    }
    for (Set<Reduction> choice : choices()) {
      // Not through the explorer, whose second, unreduced search would make up for a miss.
      try (WorkerPool pool = new WorkerPool(1)) {
        Limits roomy = limits.withMaxStates(20 * limits.maxStates()).with(choice);
        Result reduced = new Exploration(configuration, roomy, AT_ONCE, pool, null).result();
        boolean endless = reduced.verdict() == Verdict.INCONCLUSIVE && full.trace() != null;
        assertThat((endless ? new Explorer().check(configuration, roomy) : reduced).verdict())
            .as("%s with %s", configuration.algorithm(), choice)
            .isEqualTo(full.verdict());
        assertThat(reduced.count(Figure.witness("watched")))
            .as("%s with %s", configuration.algorithm(), choice)
            .isEqualTo(full.count(Figure.witness("watched")));
        if (choice.equals(Set.of(Reduction.SYMMETRY))
            && (Object) configuration.algorithm() instanceof SymmetricMachine machine
            && !machine.partial()
            && full.count(Figure.STATES) > 1) {
          // Falling back to the plain search would give the verdict too.
          assertThat(reduced.notes().contains(Attempt.SYMMETRIC))
              .as("%s", machine)
              .isEqualTo(Attempt.allowsSymmetry(configuration));
        }
      }
    }
  }

  private void compareStates(Configuration given, boolean watched, boolean always) {
    var watching =
        new Altered<>(given.algorithm()) {
          @Override
          public List<Requirement<NodeState>> properties() {
            return List.of(
                always
                    ? Requirement.always("watched", nodes -> true)
                    : Requirement.sometimes("watched", nodes -> true));
          }
        };
    Selection judged = Selection.USUAL.judging(List.of(watched ? "watched" : "bound"));
    Configuration configuration =
        BruteForce.everyMoment(
            given
                .with(given.conditions().with(Selection.USUAL))
                .with(watching)
                .with(given.conditions().with(judged)));
    try (WorkerPool pool = new WorkerPool(1)) {
      BreadthFirstSearch full = search(configuration, limits.unreduced(), pool);
      if (full.finding != null || full.cutOff != null) {
        return;
      }
      Seen expected = seen(full, watched);
      for (Set<Reduction> choice : choices()) {
        BreadthFirstSearch reduced = search(configuration, limits.with(choice), pool);
        if (!reduced.reductions.putsOffEvents()
            || !new Liveness(new SearchedCalm(reduced, limits), limits).timeStops()) {
          assertThat(seen(reduced, watched))
              .as("%s with %s", given.algorithm(), choice)
              .isEqualTo(expected);
          smaller.merge(choice, reduced.transitions < full.transitions ? 1 : 0, Integer::sum);
        }
      }
    }
  }

  private static BreadthFirstSearch search(
      Configuration configuration, Limits limits, WorkerPool pool) {
    World initial = World.initial(configuration);
    Tables tables = new Tables(initial, new Durations(configuration.conditions().timing()));
    Roots roots = Roots.of(initial);
    tables.intern(initial);
    Automorphisms group = Automorphisms.candidates(initial).get(0);
    try {
      if (limits.uses(Reduction.SYMMETRY) && group.size > 1) {
        roots = roots.under(new Representatives(new Symmetry(tables, group)));
      }
      BreadthFirstSearch search = new BreadthFirstSearch(tables, roots, limits, pool, false);
      search.run(() -> false);
      return search;
    } catch (Symmetry.BrokenException e) {
      return search(configuration, limits.without(Reduction.SYMMETRY), pool);
    }
  }

  private static Seen seen(BreadthFirstSearch search, boolean watched) {
    Seen seen = new Seen(new HashSet<>(), new HashSet<>(), new HashSet<>());
    worlds(search).forEach(world -> see(world, seen, watched));
    return seen;
  }

  /** All that the states of a search stand for. */
  private static List<World> worlds(BreadthFirstSearch search) {
    List<World> worlds = new ArrayList<>();
    StateGraph graph = new StateGraph(search);
    Representatives kept = search.reductions.representatives;
    for (int part = 0; part < Visited.PARTS; part++) {
      for (int index = 0; index < search.visited.set(part).size(); index++) {
        int name = Visited.name(part, index);
        int images = kept != null && kept.hasImages(graph.load(name).cells()) ? kept.group.size : 1;
        for (int each = 0; each < images; each++) {
          worlds.add(graph.world(name, each));
        }
      }
    }
    return worlds;
  }

  private static void see(World world, Seen seen, boolean watched) {
    List<Object> view = new ArrayList<>();
    List<Site> sites = world.snapshot().sites();
    for (Site site : sites) {
      Actor actor = site.actor();
      view.add(List.of(actor.node(), actor.state(), actor.life(), actor.engaged()));
    }
    seen.local.addAll(view);
    sites.forEach(site -> site.channels().forEach(channel -> view.add(channel.carries())));
    if (Rules.isQuiescent(world) || (world.owedStarts() == 0 && Clock.limit(world) > 0)) {
      seen.resting.add(List.of(view, world.globals().elected()));
    }
    if (watched) {
      seen.all.add(view);
    }
  }
}
