package hustings.cli.compare;

import hustings.model.Algorithm;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Reaction;
import hustings.model.network.Selection;
import hustings.model.network.Violation;
import hustings.model.topology.Topology;
import hustings.verify.Progress;
import hustings.verify.Verdict;
import hustings.verify.json.Wire;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Measures algorithms on networks. A run that does not pass is a failure, and has no cost. */
final class Comparison {
  private static final Comparator<Sample> BY_COST =
      Comparator.comparingLong(Sample::messages).thenComparingLong(Sample::steps);

  private record Sample(
      String name, long messages, long steps, long attempts, Map<String, Long> byKind) {}

  /**
   * A leader with a quorum sends for as long as a run lasts, which says nothing of its election.
   */
  private static final class ElectionMessages {
    private final Map<String, Long> sent = new LinkedHashMap<>();
    private Map<String, Long> untilLearnt = Map.of();

    void count(@Nullable Reaction reaction) {
      if (reaction != null) {
        reaction.sends().forEach(send -> sent.merge(Wire.kind(send.message()), 1L, Long::sum));
        OptionalLong leader = reaction.after().state().leader();
        if (leader.isPresent() && !leader.equals(reaction.before().state().leader())) {
          untilLearnt = new LinkedHashMap<>(sent);
        }
      }
    }
  }

  private final ComparedCases trials;
  private final List<Selection.Setting> settings;
  private final Progress progress;
  private final List<Cost> costs = new ArrayList<>();
  private final List<String> failures = new ArrayList<>();
  private final Set<String> startingAll = new LinkedHashSet<>();
  private final Set<String> withQuorum = new LinkedHashSet<>();
  private Verdict verdict = Verdict.PASSED;
  private long runs;

  Comparison(ComparedCases trials, List<Selection.Setting> settings, Progress progress) {
    this.settings = settings;
    this.trials = trials;
    this.progress = progress;
  }

  void measure(Algorithm<?, ?> algorithm, Topology topology) {
    String name = algorithm.spec().name();
    if (algorithm.spec().startsAll()) {
      startingAll.add(name);
    }
    if (algorithm.spec().quorum()) {
      withQuorum.add(name);
    }
    List<String> failed = new ArrayList<>();
    List<Sample> random = run(algorithm, topology, trials.random(topology.nodes()), failed);
    List<Sample> all = run(algorithm, topology, trials.extreme(topology.nodes()), failed);
    all.addAll(random);
    if (!failed.isEmpty()) {
      failures.add(
          "%s on %s: %s of %s runs did not pass, and are left out. With ids %s"
              .formatted(name, topology, failed.size(), failed.size() + all.size(), failed.get(0)));
    }
    if (all.isEmpty()) {
      return;
    }
    boolean everyOrder = topology.nodes() <= ComparedCases.MOST_NODES_IN_EVERY_ORDER;
    for (Cost.Case ids : Cost.Case.values()) {
      boolean mean = ids == Cost.Case.RANDOM;
      List<Sample> samples =
          switch (ids) {
            case BEST -> List.of(Collections.min(all, BY_COST));
            case WORST -> List.of(Collections.max(all, BY_COST));
            case RANDOM -> random;
          };
      if (!samples.isEmpty()) {
        costs.add(
            new Cost(
                name,
                topology,
                ids,
                mean ? trials.randomOrders() : samples.get(0).name(),
                mean ? random.size() : all.size(),
                everyOrder && !mean,
                samples.stream().mapToLong(Sample::messages).average().orElseThrow(),
                samples.stream().mapToLong(Sample::steps).average().orElseThrow(),
                samples.stream().mapToLong(Sample::attempts).average().orElseThrow(),
                meanByKind(samples)));
      }
    }
  }

  private static Map<String, Double> meanByKind(List<Sample> samples) {
    Map<String, Double> means = new LinkedHashMap<>();
    for (Sample sample : samples) {
      sample.byKind().forEach((kind, count) -> means.merge(kind, (double) count, Double::sum));
    }
    means.replaceAll((kind, sum) -> sum / samples.size());
    return means;
  }

  private List<Sample> run(
      Algorithm<?, ?> algorithm,
      Topology topology,
      List<ComparedCases.Trial> list,
      List<String> failed) {
    List<Sample> samples = new ArrayList<>();
    Set<String> declared = algorithm.spec().parameters().keySet();
    Selection selection =
        new Selection(
            List.of(),
            settings.stream().filter(setting -> declared.contains(setting.name())).toList());
    for (ComparedCases.Trial trial : list) {
      Conditions conditions = Conditions.DEFAULT.with(trial.starters()).with(selection);
      long[] tosses = new long[topology.nodes()];
      ElectionMessages election = new ElectionMessages();
      boolean quorum = algorithm.spec().quorum();
      Run run =
          new Simulator(new Configuration(algorithm, topology, trial.ids().get(), conditions))
              .schedule(Schedule.lockstep(trial.seed()))
              .observer(
                  (outcome, step, world) -> {
                    countTosses(outcome.reaction(), tosses);
                    if (quorum) {
                      election.count(outcome.reaction());
                    }
                  })
              .run();
      progress.report("runs", ++runs, Progress.UNKNOWN);
      Violation violation = run.violation();
      if (run.verdict() == Verdict.PASSED) {
        long attempts = Arrays.stream(tosses).max().orElse(0);
        Map<String, Long> byKind = quorum ? election.untilLearnt : run.messagesByKind();
        long messages = byKind.values().stream().mapToLong(Long::longValue).sum();
        samples.add(new Sample(trial.name(), messages, run.steps(), attempts, byKind));
      } else {
        verdict = verdict == Verdict.VIOLATED ? verdict : run.verdict();
        failed.add(
            trial.name()
                + ", "
                + (violation == null
                    ? run.reason()
                    : violation.property().label() + " is violated: " + violation.detail()));
      }
    }
    return samples;
  }

  private static void countTosses(@Nullable Reaction reaction, long[] tosses) {
    if (reaction != null) {
      tosses[reaction.before().node()] += reaction.choices().tosses();
    }
  }

  boolean tossedCoins() {
    return costs.stream().anyMatch(cost -> cost.attempts() > 0);
  }

  List<Cost> costs() {
    return costs;
  }

  List<String> failures() {
    return failures;
  }

  Verdict verdict() {
    return verdict;
  }

  String method() {
    return trials.method(startingAll)
        + (withQuorum.isEmpty()
            ? ""
            : " In "
                + String.join(", ", withQuorum)
                + ", messages count until the last node learns the leader.")
        + (tossedCoins()
            ? " Attempts are the most random choices that any one node made; ids random:S go with --seed S."
            : "")
        + settings.stream()
            .map(setting -> " Parameter " + setting.name() + " is " + setting.value() + ".")
            .collect(Collectors.joining());
  }
}
