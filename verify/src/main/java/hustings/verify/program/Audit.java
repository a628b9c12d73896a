package hustings.verify.program;

import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.verify.program.Situation.Answer;
import hustings.verify.program.Situation.Role;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Asks again about what a verdict rests on: that replies repeat, and that merging was right. */
final class Audit {
  private static final int FEWEST_INPUTS = 200;
  private static final int MOST_INPUTS = 20_000;
  private static final int PASSES = 3;
  private static final int STEPS_PAST_A_MERGE = 4;
  private static final int LAPS = 4;

  private Audit() {}

  /** Gives each node its inputs in a trace, with no merging, going round a loop several times. */
  static void confirm(Interview interview, Trace trace) {
    List<Step> once = Replay.steps(trace);
    List<Step> steps = new ArrayList<>(once);
    for (int lap = 1; lap < LAPS && trace.loops(); lap++) {
      steps.addAll(once.subList(trace.loopStart(), once.size()));
    }
    record Life(Role role, List<Input> inputs) {}
    List<Life> lives = new ArrayList<>();
    Map<Integer, Life> present = new HashMap<>();
    for (Step step : steps) {
      Reaction reaction = step.outcome().reaction();
      if (reaction != null
          && reaction.before().state() instanceof Situation before
          && before.answers.containsKey(reaction.input())) {
        int node = reaction.before().node();
        Life life = present.get(node);
        if (life == null || before.isFresh()) {
          life = new Life(before.role, new ArrayList<>());
          lives.add(life);
          present.put(node, life);
        }
        life.inputs().add(reaction.input());
      }
    }
    lives.forEach(life -> interview.repeat(life.role(), life.inputs()));
  }

  /**
   * Repeats a sample of some answers, merges first, and goes on from each by known inputs. It costs
   * about as many inputs as there are answers.
   */
  static void sample(Interview interview, List<Answer> given) {
    long budget = Math.min(FEWEST_INPUTS + given.size(), MOST_INPUTS);
    Random random = new Random(1);
    List<Answer> answers = new ArrayList<>(given);
    Collections.shuffle(answers, random);
    answers.sort(Comparator.comparing(answer -> !answer.merges()));
    for (int pass = 0; pass < PASSES; pass++) {
      for (Answer answer : answers) {
        if (budget > 0 && (pass == 0 || answer.merges())) {
          List<Input> inputs = walk(answer, random);
          interview.repeat(answer.from().role, inputs);
          budget -= 1 + inputs.size();
        }
      }
    }
  }

  private static List<Input> walk(Answer first, Random random) {
    List<Input> inputs = new ArrayList<>(first.from().route.inputs());
    inputs.add(first.input());
    Situation at = first.to();
    for (int step = 0; step < STEPS_PAST_A_MERGE && !at.answers.isEmpty(); step++) {
      List<Answer> known = at.known();
      Answer next = known.get(random.nextInt(known.size()));
      inputs.add(next.input());
      at = next.to();
    }
    return inputs;
  }
}
