package hustings.verify.prove;

import static hustings.verify.prove.Proofs.LIMITS;
import static hustings.verify.prove.Proofs.PAIR;
import static hustings.verify.prove.Proofs.assertOpen;
import static hustings.verify.prove.Proofs.assertProved;
import static hustings.verify.prove.Proofs.hive;
import static hustings.verify.prove.Proofs.prove;
import static hustings.verify.prove.Sketch.ASLEEP;
import static hustings.verify.prove.Sketch.decided;
import static hustings.verify.prove.Sketch.flood;
import static hustings.verify.prove.Sketch.undecided;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.wrong.HiddenCounter;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Where the prover gives up, and that it then never says {@code holds}. */
class ProverLimitsTest {
  @Test
  @Tag("wide")
  void aNodeMayHaveMoreFactsThanASearchCanTrack() {
    assertProved(
        new Sketch(flood(69))
            .on(Topologies.complete(70))
            .with(Conditions.DEFAULT.with(Starters.of(0))));
  }

  @Test
  @Tag("wide")
  void tooManyCombinationsOfFactsAreGivenUpOn() {
    TopologyBuilder star = new TopologyBuilder(17);
    for (int leaf = 1; leaf <= 16; leaf++) {
      star.link(leaf, 0);
    }
    Sketch hubCountsToEight =
        new Sketch(
            (self, state, port, message, out) -> {
              int count = state.memory() instanceof Integer some ? some + 1 : 0;
              if (self.id() > 0) {
                out.sendAll("hello");
              }
              return count > 8 || state.leader().isPresent() ? decided(16) : undecided(count);
            });
    Configuration all =
        hubCountsToEight.on(star.build("star")).with(Conditions.DEFAULT.with(Starters.ALL));
    assertOpen(prove(all), "step 4", "node 0", "too many combinations");
  }

  @Test
  void statesThatNeverEndAreGivenUpOnWithinAFewCalls() {
    HiddenCounter calls = new HiddenCounter();
    assertOpen(
        (self, state, port, message, out) -> {
          calls.incrementAndGet();
          if (state.equals(ASLEEP)) {
            List.of("a", "b", "c").forEach(out::sendAll);
          }
          return undecided(state.memory() + " " + message);
        },
        "states seem infinite");
    assertThat(calls.get()).isLessThan(1_000);
  }

  @Test
  @Tag("wide")
  void messagesThatNeverEndAreGivenUpOn() {
    assertOpen(
        (self, state, port, message, out) -> {
          out.sendAll(message instanceof Integer hops ? hops + 1 : 0);
          return state;
        },
        "messages seem infinite");
    assertOpen(
        (self, state, port, message, out) -> {
          out.sendAll(message + "a");
          out.sendAll(message + "b");
          return state;
        },
        "local edges");
  }

  @Test
  void maxStatesRaisesTheAllowances() {
    Sketch counter =
        new Sketch(
            (self, state, port, message, out) -> {
              flood(1).on(self, state, port, message, out);
              int count = state.memory() instanceof Integer some ? Math.min(some + 1, 500) : 0;
              return new Sketch.State(count, OptionalLong.of(1), false);
            });
    assertOpen(prove(counter.on(PAIR)), "states seem infinite");
    assertThat(new Prover().check(counter.on(PAIR), LIMITS.withMaxStates(1_000_000)).verdict())
        .isEqualTo(Verdict.HOLDS);
  }

  @Test
  void limitsMakeItInconclusive() {
    long states = prove(hive(1)).figure("localStates");
    assertThat(new Prover().check(hive(1), LIMITS.withMaxStates(states)).verdict())
        .isEqualTo(Verdict.HOLDS);
    assertOpen(new Prover().check(hive(1), LIMITS.withMaxStates(states - 1)), "--max-states");
    Limits late = LIMITS.withTimeout(Duration.ofSeconds(-1));
    assertOpen(new Prover().check(hive(1), late), "--timeout");
    assertOpen(new Prover().conclude(LocalGraphs.explore(hive(1), LIMITS), late), "--timeout");
  }

  @Test
  void limitsStopTheFirstStepItself() {
    assertThatThrownBy(
            () -> LocalGraphs.explore(hive(1), LIMITS.withTimeout(Duration.ofSeconds(-1))))
        .hasMessage(Reason.OUT_OF_TIME.words());
    Result cut = new Prover().check(hive(1), LIMITS.withMaxStates(10));
    assertOpen(cut, "more than 10 local states");
    assertThat(cut.notes()).isEmpty();
  }

  @Test
  void runningOutOfMemoryIsInconclusive() {
    // Thrown in the engine, since a handler that always runs out of memory is itself to blame.
    Limits full =
        LIMITS.withProgress(
            (unit, done, total) -> {
              throw new OutOfMemoryError();
            });
    assertOpen(new Prover().check(hive(1), full), Reason.OUT_OF_MEMORY.words());
  }

  @Test
  void eachLongStepReportsItsProgress() {
    Set<String> units = new LinkedHashSet<>();
    new Prover().check(hive(1), LIMITS.withProgress((unit, done, total) -> units.add(unit)));
    assertThat(units).containsExactly("local states", "first starters", "first deciders");
  }
}
