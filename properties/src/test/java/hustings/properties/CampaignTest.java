package hustings.properties;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.algorithms.ChangRoberts.Message;
import hustings.model.algorithms.ChangRoberts.State;
import hustings.model.algorithms.ChangRoberts.Token;
import hustings.model.network.Budget;
import hustings.model.network.Lose;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.sweep.JobRunner;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.WrongRings;
import java.time.Duration;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class CampaignTest {
  static Stream<String> flawed() {
    return specs().filter(spec -> spec.flaw().isPresent()).map(Spec::name);
  }

  static Stream<String> correct() {
    return specs().filter(spec -> spec.flaw().isEmpty()).map(Spec::name);
  }

  private static Stream<Spec> specs() {
    return Algorithms.all().stream().map(Algorithm::spec);
  }

  @ParameterizedTest
  @MethodSource("flawed")
  void everyKnownFlawIsFoundAndShrunk(String name) {
    Trace trace = failure(trials(name), 1);
    assertThat(trace.configuration().nodes()).isLessThanOrEqualTo(8);
    assertThat(Replay.run(trace.configuration(), trace.events(), trace.loopStart()).violation())
        .isEqualTo(trace.violation());
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("correct")
  void everyCorrectAlgorithmPassesManyTries(String name) {
    int tries = Algorithms.named(name).spec().quorum() ? 1_000 : 10_000;
    assertThat(ElectionProperties.assertHold(trials(name), tries, 1).figure("tries"))
        .isEqualTo(tries);
  }

  @ParameterizedTest
  @ValueSource(longs = {1, 2, 3, 4})
  void theShortcutShrinksToItsSmallestRing(long seed) {
    assertThat(failure(trials("van-leeuwen-tan-shortcut"), seed).configuration().ids())
        .containsExactlyInAnyOrder(1, 2, 3, 4, 5, 6, 7, 8);
  }

  @ParameterizedTest
  @EnumSource(WrongRings.Mistake.class)
  void eachPropertyFailsOnAWrongModel(WrongRings.Mistake mistake) {
    Trace trace = failure(Trials.of(new WrongRings(mistake)).faults(Faults.none()), 1);
    assertThat(trace.violation().property()).isEqualTo(mistake.breaks);
    assertThat(trace.configuration().nodes()).isLessThanOrEqualTo(3);
  }

  @Test
  void aBoundThatIsTooLowFails() {
    Spec linear = variant().bound("4N", (ring, starters, faults) -> 4L * ring.nodes()).build();
    Trace trace = failure(Trials.of(new Altered(linear, id -> id)), 1);
    assertThat(trace.violation().property()).isEqualTo(Property.BOUND);
    // The worst case, N(N+3)/2, first passes 4N at 6 nodes.
    assertThat(trace.configuration().nodes()).isBetween(6, 7);
  }

  @Test
  void idsThatMatterSurviveShrinking() {
    Trace zero = failure(Trials.of(new Altered(variant().build(), id -> id == 0 ? -1 : id)), 1);
    assertThat(zero.configuration().ids()).containsExactly(0);
    Trace wide = failure(Trials.of(new Altered(variant().build(), id -> (int) id)), 1);
    assertThat(wide.configuration().ids()).hasSize(1);
    assertThat(wide.configuration().id(0)).isBetween(1L << 31, 1L << 33);
  }

  @Test
  void consecutiveIdsStaySoAsTheyShrink() {
    assertThat(
            failure(trials("van-leeuwen-tan-published").consecutiveIds(), 1).configuration().ids())
        .containsExactlyInAnyOrder(0, 1, 2, 3);
  }

  @Test
  void faultsShrinkToTheOneThatMatters() {
    Trials trials = trials("chang-roberts");
    Trace trace = failure(trials.faults(trials.allowedFaults().upTo(5, Fault.LOSS)), 1);
    assertThat(trace.configuration().conditions().budget()).isEqualTo(Budget.of(Fault.LOSS, 1));
    assertThat(trace.configuration().conditions().fifo()).isTrue();
    assertThat(trace.events()).hasSize(2).last().isInstanceOf(Lose.class);
  }

  @Test
  void aGivenNetworkIsNeverLeft() {
    Trace trace = failure(trials("van-leeuwen-tan-published").on(Topologies.ring(11)), 1);
    assertThat(trace.configuration().topology().name()).isEqualTo("ring:11");
  }

  @Test
  void eachFaultThatWasAskedForHappens() {
    Faults faults = Faults.none();
    for (Fault fault :
        Stream.of(Fault.DUPLICATE, Fault.CRASH, Fault.RECOVERY, Fault.CHANGE).toList()) {
      faults = faults.upTo(1, fault);
    }
    Campaign campaign = new Campaign(trials("manet").faults(faults), 4, 1);
    String[] turns = {"withDuplicates", "withCrashes", "withRecoveries", "withChanges"};
    for (int item = 0; item < 20; item++) {
      if (item % 5 < turns.length) {
        assertThat(campaign.run(item, Limits.none()).figure(turns[item % 5])).isOne();
      }
    }
  }

  @Test
  void aFaultThatCannotHappenIsNoPass() {
    Trials alone = trials("manet").on(Topologies.path(1)).faults(Faults.none().upTo(1, Fault.LOSS));
    Result result = new Campaign(alone, 4, 1).run();
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains("no election with losses");
    assertThatThrownBy(() -> ElectionProperties.assertHold(alone, 4, 1))
        .hasMessageStartingWith("inconclusive");
  }

  @Test
  void runningOutOfTimeIsNoPass() {
    Limits spent = Limits.none().withTimeout(Duration.ofSeconds(-1));
    assertThat(JobRunner.run(new Campaign(trials("lelann"), 100, 1), spent).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
  }

  @Test
  void aTryDependsOnlyOnTheSeedAndItsNumber() {
    Result alone = new Campaign(trials("manet"), 8, 5).run(7, Limits.none());
    Campaign longer = new Campaign(trials("manet"), 1_000, 5);
    assertThat(longer.run(6, Limits.none()).figures()).isNotEqualTo(alone.figures());
    assertThat(longer.run(7, Limits.none())).isEqualTo(alone);
    // The next seed must not just repeat these tries, one place along.
    assertThat(new Campaign(trials("manet"), 8, 6).run(6, Limits.none()).figures())
        .isNotEqualTo(alone.figures());
  }

  @Test
  void aFailingAssertionTellsTheStory() {
    assertThatThrownBy(
            () -> ElectionProperties.assertHold(trials("van-leeuwen-tan-published"), 100, 1))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "violated: agreement", "ring:4", "starts", "two leaders", "seed 1");
  }

  private static Trials trials(String name) {
    return Trials.of(Algorithms.named(name));
  }

  private static Trace failure(Trials trials, long seed) {
    Result result = JobRunner.run(new Campaign(trials, 1_000, seed), Limits.none().withThreads(1));
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    return result.trace();
  }

  private static Spec.Builder variant() {
    return new ChangRoberts().spec().variant("altered");
  }

  /** Chang-Roberts under another spec, misreading the id in each token. */
  private record Altered(Spec spec, LongUnaryOperator misread)
      implements Algorithm<State, Message> {
    private static final ChangRoberts CORRECT = new ChangRoberts();

    @Override
    public State initial(Node self) {
      return CORRECT.initial(self);
    }

    @Override
    public State start(Node self, State state, Outbox<Message> out) {
      return CORRECT.start(self, state, out);
    }

    @Override
    public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
      Message read =
          message instanceof Token token ? new Token(misread.applyAsLong(token.id())) : message;
      return CORRECT.receive(self, state, port, read, out);
    }
  }
}
