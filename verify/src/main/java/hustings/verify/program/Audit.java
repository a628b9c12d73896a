package hustings.verify.program;

import hustings.model.network.Reaction;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks again about what a verdict rests on: that replies repeat, and that merging was right. */
public final class Audit {
  private static final int FEWEST_INPUTS = 200;
  private static final int MOST_INPUTS = 20_000;
  private static final int PASSES = 3;
  private static final int STEPS_PAST_A_MERGE = 4;

  /** A loop is followed for at least a tenth of these inputs, and for the rest as time allows. */
  private static final int LOOP_INPUTS_FOR_A_NODE = 110_000;

  private static final int LOOP_INPUTS_IN_ALL = 260_000;
  private static final Duration LOOP_TIME = Duration.ofSeconds(5);

  private Audit() {}

  /** A node's inputs from one {@code init}: those before a trace's loop, and those in it. */
  record NodeInputs(ProgramNode node, List<Call> before, List<Call> lap) {}

  /** Gives each node its inputs in a trace, with no merging, going round a loop many times. */
  static void confirm(ReplyCache replies, Trace trace) {
    List<NodeInputs> byNode = byNode(trace);
    int most = laps(byNode);
    int fewest = Math.max(2, most / 10);
    long looping = byNode.stream().filter(own -> !own.lap().isEmpty()).count();
    for (NodeInputs own : byNode) {
      // A trace is audited when it is found and again when it is reported.
      if (own.lap().isEmpty() || own.node().lapsConfirmed.getOrDefault(own, 0) >= fewest) {
        replies.repeat(
            own.node(), Stream.concat(own.before().stream(), own.lap().stream()).toList());
      } else {
        Instant end = Instant.now().plus(LOOP_TIME.dividedBy(looping));
        int done =
            replies.circle(
                own, fewest, laps -> laps + fewest <= most && Instant.now().isBefore(end));
        own.node().lapsConfirmed.merge(own, done, Math::max);
      }
    }
  }

  /** How far {@link #confirm} has followed a trace's loop, if it has one. */
  public static List<String> extent(@Nullable Trace trace) {
    if (trace == null || !trace.loops()) {
      return List.of();
    }
    return List.of(
        String.format(
            Locale.ROOT,
            "the program was taken round the loop %,d times with no merging, and kept to it",
            byNode(trace).stream()
                .filter(own -> !own.lap().isEmpty())
                .mapToInt(own -> own.node().lapsConfirmed.getOrDefault(own, 1))
                .min()
                .orElse(1)));
  }

  private static int laps(List<NodeInputs> byNode) {
    IntSummaryStatistics lap = byNode.stream().mapToInt(l -> l.lap().size()).summaryStatistics();
    if (lap.getSum() == 0) {
      return 1;
    }
    long laps = Math.min(LOOP_INPUTS_FOR_A_NODE / lap.getMax(), LOOP_INPUTS_IN_ALL / lap.getSum());
    return (int) Math.max(2, laps);
  }

  private static List<NodeInputs> byNode(Trace trace) {
    List<Step> steps = Replay.steps(trace);
    List<NodeInputs> byNode = new ArrayList<>();
    Map<Integer, NodeInputs> present = new HashMap<>();
    for (int index = 0; index < steps.size(); index++) {
      Reaction reaction = steps.get(index).outcome().reaction();
      Query query =
          reaction == null || !(reaction.before().state() instanceof ProgramState)
              ? null
              : Query.of(reaction);
      if (reaction != null && query != null && query.known() != null) {
        ProgramState before = query.from();
        int place = reaction.before().node();
        NodeInputs own = present.get(place);
        if (own == null || before.isFresh()) {
          own = new NodeInputs(before.node, new ArrayList<>(), new ArrayList<>());
          byNode.add(own);
          present.put(place, own);
        }
        boolean inLoop = trace.loops() && index >= trace.loopStart();
        (inLoop ? own.lap() : own.before()).add(query.call());
      }
    }
    return byNode;
  }

  /**
   * Repeats a sample of some answers, merges first, and goes on from each by known inputs. It costs
   * about as many inputs as there are answers.
   */
  static void sample(ReplyCache replies, List<Transition> given) {
    long budget = Math.min(FEWEST_INPUTS + given.size(), MOST_INPUTS);
    Random random = new Random(1);
    List<Transition> answers = new ArrayList<>(given);
    Collections.shuffle(answers, random);
    answers.sort(Comparator.comparing(answer -> !answer.merges()));
    for (int pass = 0; pass < PASSES; pass++) {
      for (Transition answer : answers) {
        if (budget > 0 && (pass == 0 || answer.merges())) {
          List<Call> inputs = walk(answer, random);
          replies.repeat(answer.from().node, inputs);
          budget -= 1 + inputs.size();
        }
      }
    }
  }

  private static List<Call> walk(Transition first, Random random) {
    List<Call> inputs = new ArrayList<>(first.from().route.calls());
    inputs.add(first.call());
    ProgramState at = first.to();
    for (int step = 0; step < STEPS_PAST_A_MERGE && !at.answers.isEmpty(); step++) {
      List<Transition> known = at.known();
      Transition next = known.get(random.nextInt(known.size()));
      inputs.add(next.call());
      at = next.to();
    }
    return inputs;
  }
}
