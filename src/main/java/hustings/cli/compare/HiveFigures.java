package hustings.cli.compare;

import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.scope.IdOrders;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Section 5 of Al-Refai and Alraba'nah's paper: each phase's messages and steps. */
final class HiveFigures {
  private static final int[] SIZES = {2, 3};
  private static final List<String> PHASES =
      List.of("inform", "election", "ring-result", "layer-result", "elected");

  private static final String METHOD =
      "The repaired election, hive, on hives of size t in lock-step. The best case has one starter, and shows the largest figure over all starters unless it says otherwise. In the worst case all nodes start. Phases overlap, so a phase's steps are its longest chain of messages that ends by changing a node's state.";
  private static final String WAVE =
      "The paper allows about one message for each link of the wave, and some to spare. The wave crosses some of its links both ways, and sends 8t^2-14t+6.";
  private static final String RING_RESULTS =
      "The paper's product (2t-1)(2t-2) is right, but it expands to 4t^2-6t+2, not 4t^2-4t+2.";
  private static final String FLOOD =
      "The flood sends 36t^3-36t^2+6t+1, whoever starts. The paper's best case is 18t more, from a slip in expanding its count of nodes with four links. Its worst case is a different formula, given without a reason.";
  private static final String TOTAL =
      "The total carries the differences in phases 1, 3 and 5. It is 52t^3-36t^2-8t+5.";
  private static final String ALL_WAVES =
      "The paper has each starter inform on all links but link 3, and nobody pass that on. Here a node informs only the nodes of its wave, but every node passes each of the 8t-2 waves on once. As published, this case leaves some nodes candidates for ever: see 'run hive-published'.";
  private static final String ALL_ARCS =
      "The paper takes this count from earlier work. By its own rules each starter's two messages go all the way to the gather node, 8t-2 hops in all. Here each of the 8t-2 waves does that on each ring: t(2t-1)(8t-2)^2, less any that meet a node that already knows the leader.";
  private static final String ALL_TOTAL =
      "The paper gives only O(n^1.3), so this is the sum of its phases. Both grow as t^4, which is n^(4/3).";
  private static final String WAVE_STEPS =
      "The paper adds the steps across a layer to the steps through the layers, but the same hops do both. It takes at most 4t-3.";
  private static final String ODD_SIZE =
      "The paper finds 2t-2 for odd t itself, and then takes 2t-1 for every size.";
  private static final String FLOOD_STEPS =
      "The paper charges two steps for each further layer, but one of the two also moves towards the rim. It takes 3t.";
  private static final String TOTAL_STEPS =
      "The paper adds up its phases, one short: they come to 18t-9 and 22t-10. Phases 1 and 5 are quicker than it says, and each ring begins as soon as it is informed.";
  private static final String ALL_WAVE_STEPS =
      "As published, candidates ignore informs. Here the waves spread on, for 2t-2 steps, but nothing waits for them.";
  private static final String ALL_ARC_STEPS =
      "The paper waits for the gather node's own message to go right round. The two arcs from the far side of the ring complete it sooner, in 4t-1 steps.";
  private static final String ALL_TOTAL_STEPS =
      "The paper's 16t-5 is a safe upper limit. Nothing waits for phase 1, and phases 2 and 5 are quicker than it says.";

  private record Sample(Run run, PhaseSteps chains) {}

  private final long t;
  private final Topology hive;
  private final long[] ids;
  private final List<Sample> alone;
  private final Sample together;
  private final List<PublishedFigure> figures = new ArrayList<>();

  private HiveFigures(int size, long seed) {
    t = size;
    hive = Topologies.hive(size);
    ids = IdOrders.sparse(hive.nodes(), seed);
    alone = IntStream.range(0, hive.nodes()).mapToObj(node -> run(Starters.of(node))).toList();
    together = run(Starters.ALL);
  }

  static PublishedFigure.Paper paper(long seed) {
    List<PublishedFigure> all = new ArrayList<>();
    for (int size : SIZES) {
      HiveFigures sized = new HiveFigures(size, seed);
      sized.bestMessages();
      sized.worstMessages();
      sized.bestSteps();
      sized.worstSteps();
      all.addAll(sized.figures);
    }
    return new PublishedFigure.Paper(
        "Al-Refai and Alraba'nah",
        "A Ring Based Leader Election Algorithm for Hive Networks",
        METHOD,
        all);
  }

  private Sample run(Starters starters) {
    PhaseSteps chains = new PhaseSteps(Set.of("ring-result", "layer-result"));
    Configuration configuration =
        new Configuration(Algorithms.named("hive"), hive, ids, Conditions.DEFAULT.with(starters));
    return new Sample(new Simulator(configuration).observer(chains).run(), chains);
  }

  private void bestMessages() {
    Section best = new Section("5.1.1", "best case, messages", alone);
    best.messages(1, 6 * t * t - 4 * t, WAVE);
    best.messages(2, 16 * t * t * t - 12 * t * t + 2 * t, null);
    best.messages(3, 4 * t * t - 4 * t + 2, RING_RESULTS);
    best.messages(4, 4 * (t - 1), null);
    best.messages(5, 36 * t * t * t - 36 * t * t + 24 * t + 1, FLOOD);
    long total = best.over(sample -> sample.run().messages()).getMax();
    best.add("total", 52 * t * t * t - 38 * t * t + 22 * t - 1, total, TOTAL);
  }

  private void worstMessages() {
    Section worst = new Section("5.1.2", "worst case, messages", List.of(together));
    int first = figures.size();
    worst.messages(1, 36 * t * t * t - 32 * t * t + 4 * t, ALL_WAVES);
    worst.messages(2, (2 * t - 1) * t * ((8 * t - 2) * (8 * t - 1) / 2 + 8 * t - 3), ALL_ARCS);
    worst.messages(3, 4 * t * t - 4 * t + 2, RING_RESULTS);
    worst.messages(4, 4 * (t - 1), null);
    worst.messages(5, 36 * t * t * t - 56 * t * t + 44 * t + 1, FLOOD);
    long sum = figures.stream().skip(first).mapToLong(PublishedFigure::published).sum();
    worst.add("total", sum, together.run().messages(), ALL_TOTAL);
  }

  private void bestSteps() {
    Section best = new Section("5.2.1", "best case, steps", alone);
    best.steps(1, 6 * t - 4, WAVE_STEPS);
    LongSummaryStatistics arcs = best.over(sample -> sample.chains().longest("election"));
    best.add("phase 2, quickest starter", 4 * t - 1, arcs.getMin(), null);
    best.add("phase 2, slowest starter", 8 * t - 2, arcs.getMax(), null);
    best.lastThreePhases();
    LongSummaryStatistics totals = best.over(sample -> sample.run().steps());
    best.add("total, quickest starter", 18 * t - 10, totals.getMin(), TOTAL_STEPS);
    best.add("total, slowest starter", 22 * t - 11, totals.getMax(), TOTAL_STEPS);
  }

  private void worstSteps() {
    Section worst = new Section("5.2.2", "worst case, steps", List.of(together));
    worst.steps(1, 1, ALL_WAVE_STEPS);
    worst.steps(2, 8 * t - 2, ALL_ARC_STEPS);
    worst.lastThreePhases();
    worst.add("total", 16 * t - 5, together.run().steps(), ALL_TOTAL_STEPS);
  }

  /** One section of the paper, and the runs that it is about. */
  private final class Section {
    private final String number;
    private final String subject;
    private final List<Sample> samples;

    Section(String number, String subject, List<Sample> samples) {
      this.number = number;
      this.subject = subject;
      this.samples = samples;
    }

    void messages(int phase, long published, @Nullable String explanation) {
      long most = over(sample -> sample.run().messages(PHASES.get(phase - 1))).getMax();
      add("phase " + phase, published, most, explanation);
    }

    void steps(int phase, long published, @Nullable String explanation) {
      long most = over(sample -> sample.chains().longest(PHASES.get(phase - 1))).getMax();
      add("phase " + phase, published, most, explanation);
    }

    void lastThreePhases() {
      steps(3, 2 * t - 2, null);
      steps(4, 2 * t - 1, ODD_SIZE);
      steps(5, 4 * t - 1, FLOOD_STEPS);
    }

    LongSummaryStatistics over(ToLongFunction<Sample> figure) {
      return samples.stream().mapToLong(figure).summaryStatistics();
    }

    void add(String part, long published, long measured, @Nullable String explanation) {
      String what = subject + ", " + part;
      figures.add(
          new PublishedFigure(
              "Section " + number, what, (int) t, published, measured, null, explanation, null));
    }
  }
}
