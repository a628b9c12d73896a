package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.generated.TimedGenerator;
import hustings.verify.simulate.Hunter;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * On generated algorithms with timers and coins, every engine agrees with brute force, and every
 * loop that one shows is fair and replays.
 */
class LivenessAgreementTest {
  private static final int MOST_STATES = 3000;
  private static final Limits LIMITS = Limits.none().withThreads(1).withMaxStates(4 * MOST_STATES);
  private static final String HOLDS = "holds";
  private static final String TOO_LARGE = "too large";

  @Test
  void theEnginesAgreeWithBruteForce() {
    assertMany(compare(0, 200), 3);
  }

  @Test
  @Tag("long")
  void theEnginesAgreeWithBruteForceOnThousands() {
    assertMany(compare(200, 3200), 50);
  }

  private static void assertMany(Map<String, Integer> answers, int least) {
    for (String answer : List.of(HOLDS, "termination", "settling", "completion", "own")) {
      assertThat(answers.get(answer)).as("%s in %s", answer, answers).isGreaterThan(least);
    }
  }

  /** How often each answer was given. */
  static Map<String, Integer> compare(int firstSeed, int endSeed) {
    Map<String, Integer> answers = new TreeMap<>();
    List<String> failures = new ArrayList<>();
    for (int seed = firstSeed; seed < endSeed; seed++) {
      Configuration configuration = TimedGenerator.generate(seed);
      try {
        answers.merge(compare(configuration, seed), 1, Integer::sum);
      } catch (AssertionError | RuntimeException e) {
        failures.add(configuration.algorithm() + ": " + e);
      }
    }
    assertThat(String.join("\n", failures)).isEmpty();
    return answers;
  }

  static String compare(Configuration configuration, int seed) {
    BruteForce plain = new BruteForce(configuration, MOST_STATES);
    if (!plain.whole) {
      return TOO_LARGE;
    }
    Result result = new Explorer().check(configuration, LIMITS);
    assertAgrees("reduced", plain, result);
    assertAgrees("unreduced", plain, new Explorer().check(configuration, LIMITS.unreduced()));
    Limits shared = (seed % 2 == 0 ? LIMITS : LIMITS.unreduced()).withThreads(3);
    assertAgrees(
        "on threads",
        plain,
        new Explorer(new Thresholds(0, Thresholds.USUAL.renaming(), Thresholds.USUAL.luck()))
            .check(configuration, shared));
    assertReal(
        "run",
        plain,
        new Simulator(configuration).schedule(Schedule.random(seed)).maxEvents(2000).run().trace());
    assertReal("hunt", plain, new Hunter(4, 2000, seed).check(configuration, LIMITS).trace());
    return result.trace() == null ? HOLDS : result.violation().property().label();
  }

  private static void assertAgrees(String how, BruteForce plain, Result result) {
    Verdict expected =
        !plain.broken.isEmpty()
            ? Verdict.VIOLATED
            : plain.engaged ? Verdict.HOLDS : Verdict.INCONCLUSIVE;
    assertThat(result.verdict())
        .as("%s: %s %s, against %s", how, result.violation(), result.reason(), plain.broken)
        .isEqualTo(expected);
    assertReal(how, plain, result.trace());
    if (expected == Verdict.HOLDS) {
      assertThat(result.count(new Figure(Figure.Kind.WITNESS, "own")))
          .as("%s: witnesses", how)
          .isEqualTo(plain.witnessed.size());
    }
  }

  private static void assertReal(String how, BruteForce plain, Trace trace) {
    if (trace == null) {
      return;
    }
    assertThat(plain.broken)
        .as("%s: %s", how, trace.violation())
        .contains(trace.violation().property().label());
    Configuration exact = BruteForce.everyMoment(trace.configuration());
    assertThat(Replay.run(exact, trace.events(), trace.loopStart()).violation())
        .as(how)
        .hasToString(trace.violation().toString());
    if (trace.loops()) {
      assertFairLoop(how, exact, trace);
    }
  }

  private static void assertFairLoop(String how, Configuration exact, Trace trace) {
    World world = World.initial(exact);
    List<PlainStep> steps = new ArrayList<>();
    for (Event event : trace.events()) {
      assertThat(Rules.allows(world, event)).as("%s allows %s", how, event).isTrue();
      steps.add(new PlainStep(world.copy(), world.apply(event)));
    }
    List<PlainStep> loop = steps.subList(trace.loopStart(), steps.size());
    assertThat(world.snapshot()).as("%s closes", how).isEqualTo(loop.get(0).before().snapshot());
    assertThat(PlainStep.starved(loop)).as("%s starves", how).isEmpty();
    // A loop of the storm in which no timer fires is one of the calm too.
    assertThat(loop)
        .as("%s is calm", how)
        .allMatch(step -> step.calm() || step.outcome().event() instanceof Event.Deliver);
    Property property = trace.violation().property();
    boolean changes = loop.stream().anyMatch(PlainStep::changesOpinion);
    boolean shown =
        property == Property.TERMINATION
            ? loop.stream().noneMatch(PlainStep::passesTime)
            : property == Property.SETTLING
                ? changes
                : loop.stream().anyMatch(step -> new Referee(step.before()).settled() != null);
    assertThat(shown).as("%s shows %s", how, property).isTrue();
  }
}
