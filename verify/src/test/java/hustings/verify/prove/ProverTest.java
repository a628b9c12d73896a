package hustings.verify.prove;

import static hustings.verify.prove.Proofs.LIMITS;
import static hustings.verify.prove.Proofs.PAIR;
import static hustings.verify.prove.Proofs.assertOpen;
import static hustings.verify.prove.Proofs.assertProved;
import static hustings.verify.prove.Proofs.hive;
import static hustings.verify.prove.Proofs.prove;
import static hustings.verify.prove.Sketch.ASLEEP;
import static hustings.verify.prove.Sketch.START;
import static hustings.verify.prove.Sketch.anyGraph;
import static hustings.verify.prove.Sketch.decided;
import static hustings.verify.prove.Sketch.flood;
import static hustings.verify.prove.Sketch.undecided;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Input;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.generated.Generator;
import hustings.verify.scope.IdOrders;
import hustings.verify.trace.ExternalAlgorithm;
import hustings.verify.wrong.HiddenCounter;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ProverTest {

  @Test
  @Tag("wide")
  void aProofSaysWhatItCoversAndAssumes() {
    Result result = prove(hive(2));
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.figure("localStates")).isEqualTo(9_159);
    assertThat(result.figure("localEdges")).isEqualTo(338_228);
    assertThat(result.figure("firstStarters")).isEqualTo(72);
    assertThat(result.figure("firstDeciders")).isEqualTo(1);
    assertThat(String.join("\n", result.notes()))
        .contains("every schedule", "copy messages", "lose nothing", "bound is not part");
  }

  @Test
  @Tag("long")
  void hivesOfSizeThreeAndFourAreProved() {
    assertProved(hive(3));
    assertProved(hive(3).with(Conditions.DEFAULT.with(Starters.ALL)));
    assertProved(hive(4));
  }

  @Test
  @Tag("wide")
  void threadsChangeNothing() {
    List<Configuration> cases = new ArrayList<>(List.of(hive(2)));
    for (int seed = 0; seed < 500; seed++) {
      cases.add(Generator.of().withMaxNodes(8).generate(seed));
    }
    for (Configuration each : cases) {
      assertThat(new Prover().check(each, LIMITS.withThreads(3))).isEqualTo(prove(each));
    }
  }

  @Test
  void itRefusesWhatItDoesNotCover() {
    Configuration right = new Sketch(flood(1)).on(PAIR);
    assertThat(Prover.refusal(right)).isEmpty();
    assertProved(right);
    assertProved(right.with(Conditions.DEFAULT.with(Budget.of(Fault.DUPLICATE, 1))));
    for (Budget budget :
        List.of(
            Budget.of(Fault.LOSS, 1),
            Budget.of(Fault.CRASH, 1),
            Budget.of(Fault.RECOVERY, 1),
            Budget.of(Fault.CHANGE, 1))) {
      Configuration faulty = right.with(Conditions.DEFAULT.with(budget));
      assertOpen(prove(faulty), "faults");
      assertOpen(new Prover().conclude(LocalGraphs.explore(faulty, LIMITS), LIMITS), "faults");
    }
    assertRefused(anyGraph().rounds(), "rounds");
    assertRefused(anyGraph().eventual(), "eventual");
    assertRefused(anyGraph().winner(Winner.MAX_STARTER), "who starts");
  }

  private static void assertRefused(Spec.Builder spec, String words) {
    assertOpen(prove(new Sketch(spec.build(), flood(1)).on(PAIR)), words);
  }

  @Test
  void anElectionThatNobodyCanStartIsNotProved() {
    Configuration alone = new Sketch(flood(0)).on(Topologies.path(1));
    assertOpen(
        prove(alone.with(Conditions.DEFAULT.with(Damage.crashedNode(0)))), "no node can start");
  }

  @Test
  void theLeaderMustBeThePromisedOne() {
    Topology three = Topologies.path(3);
    assertOpen(prove(new Sketch(flood(0)).on(three)), "step 2", "the largest id is 2");
    assertProved(new Sketch(anyGraph().winner(Winner.MIN).build(), flood(0)).on(three));
    Spec any = anyGraph().winner(Winner.ANY).build();
    assertProved(new Sketch(any, flood(1)).on(three));
    assertOpen(prove(new Sketch(any, flood(7)).on(three)), "step 2", "no node's id");
    Sketch selfish = new Sketch(any, (self, state, port, message, out) -> decided(self.id()));
    assertOpen(prove(selfish.on(three)), "step 2", "leader 0, and", "leader 1");
  }

  @Test
  void damageChangesWhoMustWin() {
    Topology three = Topologies.path(3);
    Conditions topCrashed = Conditions.DEFAULT.with(Damage.crashedNode(2));
    assertProved(new Sketch(flood(1)).on(three).with(topCrashed));
    assertOpen(prove(new Sketch(flood(2)).on(three).with(topCrashed)), "has failed");
    Conditions cut = Conditions.DEFAULT.with(Damage.downLink(1));
    assertOpen(prove(new Sketch(flood(2)).on(three).with(cut)), "cannot reach");
  }

  @Test
  void everyComponentMustElect() {
    Topology two = new TopologyBuilder(4).link(0, 1).link(2, 3).build("two pairs");
    Sketch right =
        new Sketch(
            (self, state, port, message, out) ->
                flood(self.id() | 1).on(self, state, port, message, out));
    assertProved(right.on(two));
    Configuration halfRight =
        new Sketch(
                (self, state, port, message, out) ->
                    self.id() < 2 ? flood(1).on(self, state, port, message, out) : state)
            .on(two);
    assertOpen(prove(halfRight), "step 5", "node 2");
    assertProved(halfRight.with(Conditions.DEFAULT.with(Starters.of(0))));
  }

  @Test
  void owedStartsCount() {
    Configuration ring =
        new Configuration(
            new ChangRoberts(), Topologies.ring(40), IdOrders.sparse(40, 1), Conditions.DEFAULT);
    assertProved(ring.with(Conditions.DEFAULT.with(Starters.ALL)));
    Configuration silent = new Sketch((self, state, port, message, out) -> decided(1)).on(PAIR);
    assertProved(silent.with(Conditions.DEFAULT.with(Starters.ALL)));
    assertOpen(prove(silent.with(Conditions.DEFAULT.with(Starters.of(0)))), "step 6", "node 1");
  }

  @Test
  void aLateStartCanUndoADecision() {
    Sketch.Handler standsAgain =
        (self, state, port, message, out) ->
            message.equals(START) && !state.equals(ASLEEP)
                ? new Sketch.State("again", OptionalLong.of(1), true)
                : flood(1).on(self, state, port, message, out);
    assertProved(new Sketch(standsAgain).on(PAIR));
    assertOpen(prove(new Sketch(anyGraph().lateStarts().build(), standsAgain).on(PAIR)), "step 6");
  }

  @Test
  void waitingForAMessageThatBothSendNeedsDirections() {
    Sketch.Handler greet =
        (self, state, port, message, out) -> {
          if (state.equals(ASLEEP)) {
            out.sendAll("hello");
          }
          return message.equals(START) ? undecided("waiting") : decided(1);
        };
    assertProved(new Sketch(greet).on(PAIR));
  }

  @Test
  void forgettingTheLeaderStopsStepTwo() {
    assertOpen(
        (self, state, port, message, out) ->
            state.equals(ASLEEP) ? flood(1).on(self, state, port, message, out) : undecided("lost"),
        "step 2",
        "node 0 (id 0) may forget its leader on elected at port 0");
  }

  @Test
  void anEndlessExchangeStopsStepThree() {
    assertOpen(
        (self, state, port, message, out) ->
            flood(1).on(self, ASLEEP, Sketch.NO_PORT, message, out),
        "step 3",
        "elected at port 0 for ever");
  }

  @Test
  void aDecisionBeforeAnyInputStopsStepFive() {
    Sketch born = new Sketch(anyGraph().build(), decided(1), flood(1));
    assertOpen(prove(born.on(PAIR)), "step 5", "before any input");
  }

  @Test
  void aThrowStopsStepOneAndIsNoCounterexample() {
    Sketch broken =
        new Sketch(
            (self, state, port, message, out) -> {
              throw new IllegalStateException("oops");
            });
    Result result = prove(broken.on(PAIR));
    assertOpen(result, "step 1", "node 0 (id 0) threw", "oops", "on its start");
    assertThat(result.notes()).singleElement().asString().contains("no counterexample");
  }

  @Test
  void aHaltEndsTheCommand() {
    Sketch halting =
        new Sketch(
            (self, state, port, message, out) -> {
              throw new InvalidInputException("halt");
            });
    assertThatThrownBy(() -> new Prover().check(halting.on(PAIR), LIMITS.withThreads(2)))
        .isInstanceOf(InvalidInputException.class);
  }

  @Test
  void aHandlerThatIsNotDeterministicStopsStepOne() {
    HiddenCounter calls = new HiddenCounter();
    assertOpen(
        (self, state, port, message, out) -> undecided(calls.incrementAndGet() % 2),
        "step 1",
        "two different answers");
  }

  @Test
  void aStateThatIsChangedInPlaceIsRefused() {
    Sketch.Handler clears =
        (self, state, port, message, out) -> {
          if (state.memory() instanceof List<?> list) {
            list.clear();
            return state;
          }
          out.sendAll("elected");
          return new Sketch.State(new ArrayList<>(List.of(1)), OptionalLong.of(1), false);
        };
    assertThatThrownBy(() -> prove(new Sketch(clears).on(PAIR)))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("in place");
  }

  @Test
  void aTimerStopsStepOne() {
    assertOpen(
        (self, state, port, message, out) -> {
          out.set("later", 1);
          return flood(1).on(self, state, port, message, out);
        },
        "step 1",
        "sets a timer");
  }

  @Test
  void everyFirstStarterIsACaseUnlessAllMustStart() {
    for (long idle = 0; idle < 2; idle++) {
      long sleeper = idle;
      Configuration pair =
          new Sketch(
                  (self, state, port, message, out) ->
                      self.id() == sleeper && message.equals(START)
                          ? undecided("idle")
                          : flood(1).on(self, state, port, message, out))
              .on(PAIR);
      assertOpen(prove(pair), "step 5", "if node " + idle);
      assertProved(pair.with(Conditions.DEFAULT.with(Starters.ALL)));
    }
  }

  @Test
  void aProofCountsItsCasesAndMentionsABoundOnlyIfThereIsOne() {
    Result hive = prove(hive(1));
    assertThat(hive.figures())
        .containsEntry("firstStarters", (long) hive(1).nodes())
        .containsEntry("firstDeciders", 1L);
    assertThat(hive.notes()).anyMatch(note -> note.contains("bound"));
    assertThat(prove(new Sketch(flood(1)).on(PAIR)).notes())
        .noneMatch(note -> note.contains("bound"));
  }

  /** Conclusions are remembered by premise, so two that were confused would share one. */
  @Test
  void premisesAreEqualOnlyIfAllTheirPartsAre() {
    Premise premise = new Premise(PathKind.ANY).withGiven(1).withGiven(0);
    assertThat(premise)
        .isEqualTo(new Premise(PathKind.ANY).withGiven(0).withGiven(1))
        .isNotEqualTo(new Premise(PathKind.UNDECIDED).withGiven(0).withGiven(1))
        .isNotEqualTo(premise.withGiven(2))
        .isNotEqualTo(premise.withDerived(new int[] {2}));
    assertThat(premise.has(0)).isTrue();
  }

  @Test
  void aProofCountsEveryLocalStateAndEdge() {
    Sketch.Handler deafToNoise =
        (self, state, port, message, out) -> {
          if (message.equals(START)) {
            out.sendAll("noise");
          }
          return message.equals("noise") ? state : flood(1).on(self, state, port, message, out);
        };
    Result result = prove(new Sketch(deafToNoise).on(PAIR));
    assertThat(result.verdict()).as(result.reason()).isEqualTo(Verdict.HOLDS);
    // A node is asleep, has ignored noise, or is done. Only the first takes a start.
    assertThat(result.figures()).containsEntry("localStates", 6L).containsEntry("localEdges", 14L);
  }

  @Test
  void aProgramThatGivesNoStateIsRefused() {
    record Outside(Spec spec, boolean statesRepeat)
        implements ExternalAlgorithm<Sketch.State, Object> {
      @Override
      public Sketch.State initial(Node self) {
        return ASLEEP;
      }

      @Override
      public Sketch.State react(Node self, Sketch.State state, Input input, Outbox<Object> out) {
        return flood(1).on(self, state, Sketch.NO_PORT, input, out);
      }
    }
    Spec spec = anyGraph().build();
    long[] ids = {0, 1};
    assertProved(new Configuration(new Outside(spec, true), PAIR, ids, Conditions.DEFAULT));
    assertOpen(
        prove(new Configuration(new Outside(spec, false), PAIR, ids, Conditions.DEFAULT)),
        "gives no state");
  }
}
