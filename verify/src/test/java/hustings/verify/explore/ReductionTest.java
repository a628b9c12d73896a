package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.Bully;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Property;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Timing;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.Limits;
import hustings.verify.Reduction;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.WorkerPool;
import hustings.verify.wrong.Altered;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Races that only one order of deliveries loses, which reduction must not leave out. */
class ReductionTest {
  private static final Conditions ALL_START = Conditions.DEFAULT.with(Starters.ALL);
  private static final int START = -1;
  private static final int EXPECTED = -2;
  private static final int FOLLOWER = -3;
  private static final int PROMPT = -4;
  private static final int STANDING = 9;

  private record State(boolean hasExpected, OptionalLong leader) implements NodeState {}

  private interface Script {
    void on(long node, int message, Outbox<Integer> out);
  }

  /** Node 0 leads, and throws if it gets {@code FOLLOWER} before {@code EXPECTED}. */
  private record Race(Script script) implements Algorithm<State, Integer> {
    @Override
    public Spec spec() {
      return Spec.of("race", Networks.ANY).winner(Winner.MIN).eventual().build();
    }

    @Override
    public State initial(Node self) {
      return new State(false, OptionalLong.of(0));
    }

    @Override
    public State start(Node self, State state, Outbox<Integer> out) {
      return receive(self, state, -1, START, out);
    }

    @Override
    public State receive(Node self, State state, int port, Integer message, Outbox<Integer> out) {
      if (message == FOLLOWER && !state.hasExpected()) {
        throw new IllegalStateException("overtaken");
      }
      script.on(self.id(), message, out);
      return new State(state.hasExpected() || message == EXPECTED, state.leader());
    }
  }

  private static Result check(Topology topology, Conditions conditions, Script script) {
    long[] ids = LongStream.range(0, topology.nodes()).toArray();
    return new Explorer()
        .check(
            new Configuration(new Race(script), topology, ids, conditions),
            Limits.none().withThreads(1).withMaxStates(200));
  }

  private static void assertOvertaken(Result result) {
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
    assertThat(result.violation().property()).isEqualTo(Property.EXCEPTION);
  }

  @Test
  void aMessageNotYetSentMayArriveFirstOnAnotherLink() {
    Topology fork = new TopologyBuilder(3).link(0, 1).link(0, 2).build("fork");
    assertOvertaken(
        check(
            fork,
            ALL_START,
            (node, message, out) -> {
              if (node == 0 && message == START) {
                out.send(1, PROMPT);
              } else if (node == 1) {
                out.send(0, EXPECTED);
              } else if (message == PROMPT) {
                out.send(0, FOLLOWER);
              }
            }));
  }

  @Test
  void aMessageNotYetSentMayOvertakeOnlyOnAnUnorderedLink() {
    Script script =
        (node, message, out) -> {
          if (node == 1) {
            out.send(0, message == START ? EXPECTED : FOLLOWER);
          } else if (message == START) {
            out.send(0, PROMPT);
          }
        };
    assertThat(check(Topologies.path(2), ALL_START, script).verdict()).isEqualTo(Verdict.HOLDS);
    assertOvertaken(check(Topologies.path(2), ALL_START.unordered(), script));
  }

  @Test
  void anEndlessExchangeDoesNotHideAViolationBesideIt() {
    Topology pairs = new TopologyBuilder(4).link(0, 1).link(2, 3).build("two pairs");
    assertOvertaken(
        check(
            pairs,
            ALL_START,
            (node, message, out) -> {
              if (node < 2 && (node == 0 || message != START)) {
                out.send(0, message + 1);
              } else if (node == 3) {
                out.send(0, FOLLOWER);
              }
            }));
  }

  @Test
  void noSetOfNodesIsChosenPastOneWordOfThem() {
    Script silent = (node, message, out) -> {};
    assertThat(check(Topologies.path(63), ALL_START, silent).notes())
        .singleElement()
        .asString()
        .contains("reduction");
    assertThat(check(Topologies.path(64), ALL_START, silent).notes()).isEmpty();
  }

  @Test
  void linksThatEarlyTimeoutsFillWithoutEndAreSearchedAsSets() {
    Conditions early = Conditions.DEFAULT.withEarlyTimeouts().with(Starters.of(0));
    Result result =
        new Explorer()
            .check(
                new Configuration(
                    Algorithms.named("bully"), Topologies.complete(3), new long[] {1, 2, 3}, early),
                Limits.none().withThreads(1).withMaxStates(60_000));
    assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
    assertThat(result.notes()).contains(MergedCopies.NOTE);
  }

  private record Step(int number, OptionalLong leader) implements NodeState {
    @Override
    public boolean candidate() {
      return number == STANDING;
    }
  }

  private interface Steps {
    /** The next number, for a start, a message or a timer's name. */
    int on(long node, int number, String input, Outbox<String> out);
  }

  /** Node 0 leads, and each node's state is a number. */
  private record Stepper(Steps steps) implements Algorithm<Step, String> {
    @Override
    public Spec spec() {
      return Spec.of("stepper", Networks.ANY).winner(Winner.MIN).eventual().build();
    }

    @Override
    public Step initial(Node self) {
      return new Step(0, OptionalLong.of(0));
    }

    @Override
    public Step start(Node self, Step state, Outbox<String> out) {
      return timeout(self, state, "start", out);
    }

    @Override
    public Step receive(Node self, Step state, int port, String message, Outbox<String> out) {
      return timeout(self, state, message, out);
    }

    @Override
    public Step timeout(Node self, Step state, String name, Outbox<String> out) {
      return new Step(steps.on(self.id(), state.number(), name, out), state.leader());
    }
  }

  private static Configuration pair(Conditions conditions, Steps steps) {
    return new Configuration(new Stepper(steps), Topologies.path(2), new long[] {0, 1}, conditions);
  }

  /** Node 0 stands at each beat that it guesses node 1's coin, by the order of two inputs. */
  @Test
  void aScheduleMayWaitToSeeACoin() {
    Steps guess =
        (node, number, input, out) -> {
          if (input.equals("start")) {
            out.setPeriodic("beat", 1);
            return 0;
          } else if (node == 1) {
            out.send(
                0, input.equals("beat") ? "call" : List.of("heads", "tails").get(out.choose(2)));
            if (input.equals("beat")) {
              out.set("toss", 0);
            }
            return 0;
          } else if (number < 0) {
            return number;
          }
          // 1 and 2 say which came first, and 4 that the coin came before the beat.
          return switch (input) {
            case "beat" ->
                number == 4 ? STANDING : number == 0 || number == STANDING ? 1 : number + 1;
            case "call" -> number == 1 ? 1 : 2;
            default -> input.equals("heads") != (number == 1) ? -1 : number == 2 ? 4 : STANDING;
          };
        };
    assertThat(new Explorer().check(pair(ALL_START, guess), Limits.none()).violation().property())
        .isEqualTo(Property.SETTLING);
  }

  @Test
  void withCoinsAChoiceOfMessagesIsNotMadeAheadOfOtherNodes() {
    Topology pairs = new TopologyBuilder(4).link(0, 1).link(2, 3).build("two pairs");
    for (int outcomes = 1; outcomes <= 2; outcomes++) {
      int sides = outcomes;
      Steps sendsTwo =
          (node, number, input, out) -> {
            if (input.equals("start") && node % 2 == 1) {
              out.send(0, "one");
              out.send(0, "other");
            }
            return input.equals("start") ? (sides == 1 ? 0 : out.choose(sides) / 2) : number + 1;
          };
      Conditions conditions =
          ALL_START.unordered().with(Selection.USUAL.judging(List.of("termination")));
      Configuration configuration =
          new Configuration(new Stepper(sendsTwo), pairs, new long[] {0, 1, 2, 3}, conditions);
      long reduced = new Explorer().check(configuration, Limits.none()).figure("states");
      long all = new Explorer().check(configuration, Limits.none().unreduced()).figure("states");
      // With coins, only a pair's last message is a single event.
      assertThat(all - reduced).isEqualTo(sides == 1 ? 9 : 4);
    }
  }

  @Test
  void mergedCopiesHideNeitherASecondCopyNorATimerThatStopsTime() {
    Steps twice =
        (node, number, input, out) -> {
          if (node == 0 && input.equals("start")) {
            out.set("send", 1);
          } else if (node == 0) {
            out.send(0, "copy");
            out.send(0, "copy");
          }
          return input.equals("copy") ? List.of(1, STANDING).get(number) : 0;
        };
    Steps hurried =
        (node, number, input, out) -> {
          out.set("again", 0);
          return 0;
        };
    try (WorkerPool pool = new WorkerPool(1)) {
      for (Steps steps : List.of(twice, hurried)) {
        Configuration early = pair(ALL_START.withEarlyTimeouts(), steps);
        assertThat(new Explorer().check(early, Limits.none()).verdict())
            .isEqualTo(Verdict.VIOLATED);
        assertThat(new MergedCopies(early, Limits.none(), pool).result()).isNull();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nothing", "sends", "throws", "tosses", "changes"})
  void aMessageIsIgnoredForGoodOnlyIfNoLaterStateDoesAnythingWithIt(String later) {
    Steps steps =
        (node, number, input, out) -> {
          if (input.equals("start") && node == 0) {
            out.set("wake", 0);
          } else if (input.equals("start")) {
            out.send(0, "nudge");
          } else if (input.equals("nudge") && number == 1) {
            switch (later) {
              case "sends" -> out.send(0, "reply");
              case "throws" -> throw new IllegalStateException("too late");
              case "tosses" -> out.choose(2);
              default -> {}
            }
            return later.equals("changes") ? 2 : number;
          }
          return input.equals("wake") ? 1 : number;
        };
    Configuration configuration = BruteForce.everyMoment(pair(ALL_START, steps));
    try (WorkerPool pool = new WorkerPool(1)) {
      BreadthFirstSearch search =
          new BreadthFirstSearch(
              configuration,
              Limits.none(),
              pool,
              new Durations(configuration.conditions().timing()));
      search.run(() -> false);
      search.reductions.ignored.findHeeded();
      assertThat(search.reductions.ignored.any()).isEqualTo(later.equals("nothing"));
    }
  }

  @Test
  void copiesAreNotMergedWhereAgesOrAMissingWitnessWouldBeLost() {
    Conditions early = Conditions.DEFAULT.withEarlyTimeouts().with(Starters.of(0));
    Configuration bully =
        new Configuration(new Bully(), Topologies.complete(3), new long[] {1, 2, 3}, early);
    var watched =
        new Altered<>(new Bully()) {
          @Override
          public List<Requirement<Bully.State>> properties() {
            return List.of(Requirement.sometimes("never", nodes -> false));
          }
        };
    Limits limits = Limits.none().withMaxStates(60_000);
    try (WorkerPool pool = new WorkerPool(1)) {
      assertThat(new MergedCopies(bully, limits, pool).isNeeded()).isTrue();
      assertThat(new MergedCopies(bully.with(watched), limits, pool).isNeeded()).isFalse();
    }
    assertThat(MergedCopies.appliesTo(bully.with(early.with(early.timing().withDelay(1)))))
        .isFalse();
  }

  /** Thirty nudges are ignored before the last, which can wait until its receiver has woken. */
  @Test
  void aMessageThatIsHeededOnlyAtTheVeryEndIsStillLeftWaiting() {
    Steps late =
        (node, number, input, out) -> {
          if (node == 1) {
            if (number < 30) {
              out.send(0, "nudge");
              out.send(0, "ping");
            } else {
              out.send(0, "last");
              out.send(0, "nudge");
            }
            return number + 1;
          } else if (input.equals("nudge") && number < 0) {
            throw new IllegalStateException("too late");
          } else if (input.equals("ping")) {
            out.send(0, "pong");
            return number + 1;
          } else if (input.equals("last")) {
            out.set("wake", 0);
          }
          return input.equals("wake") ? -1 : number;
        };

    Result result = new Explorer().check(pair(ALL_START, late), Limits.none());
    assertThat(result.verdict()).isEqualTo(Verdict.VIOLATED);
  }

  /** A nudge sets the timer to what it already is, until time passes or the calm begins. */
  @Test
  void aMessageThatChangesNothingNowMayChangeATimerLater() {
    Steps nudged =
        (node, number, input, out) -> {
          if (input.equals("start")) {
            out.set(node == 0 ? "wait" : "send", node == 0 ? 2 : 0);
          } else if (input.equals("send")) {
            out.send(0, "nudge");
          } else if (input.equals("nudge") && number == 0) {
            out.set("wait", 2);
          }
          return input.equals("wait") ? 1 : number;
        };
    Configuration delayed =
        BruteForce.everyMoment(pair(ALL_START.with(Timing.PUNCTUAL.withDelay(1)), nudged));
    Configuration early = BruteForce.everyMoment(pair(ALL_START.withEarlyTimeouts(), nudged));
    try (WorkerPool pool = new WorkerPool(1)) {
      for (Configuration configuration : List.of(delayed, early)) {
        BreadthFirstSearch search =
            new BreadthFirstSearch(
                configuration,
                Limits.none(),
                pool,
                new Durations(configuration.conditions().timing()));
        search.run(() -> false);
        search.reductions.ignored.findHeeded();
        assertThat(search.reductions.ignored.any()).isFalse();
      }
    }
  }

  /** Where links are sets of messages, loops are judged by themselves. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void mergedCopiesDoNotHideANodeThatKeepsStanding(boolean restless) {
    Steps beating =
        (node, number, input, out) -> {
          if (node == 0) {
            out.set("beat", 1);
            out.send(0, "beat");
          }
          return node == 1 && restless && number == 0 ? STANDING : 0;
        };
    Configuration configuration = pair(ALL_START.withEarlyTimeouts(), beating);
    try (WorkerPool pool = new WorkerPool(1)) {
      assertThat(new MergedCopies(configuration, Limits.none(), pool).result() == null)
          .isEqualTo(restless);
    }
  }

  /** Of two equal messages only the older can be copied or lost, until it has arrived. */
  @ParameterizedTest
  @EnumSource(names = {"DUPLICATE", "LOSS"})
  void aFaultSleepsThroughNoDeliveryThatUncoversAYoungerMessage(Fault fault) {
    Steps twice =
        (node, number, input, out) -> {
          if (node == 0 && number < 2) {
            out.set("again", 1);
            out.send(0, "same");
          }
          return number + 1;
        };
    Configuration configuration =
        pair(ALL_START.with(Timing.PUNCTUAL.withDelay(2)).with(Budget.of(fault, 1)), twice);
    Result reduced =
        new Explorer().check(configuration, Limits.none().with(Set.of(Reduction.SLEEPING_FAULTS)));
    Result all = new Explorer().check(configuration, Limits.none().unreduced());
    assertThat(reduced.figure("states")).isEqualTo(all.figure("states"));
    assertThat(reduced.figure("transitions")).isLessThan(all.figure("transitions"));
  }

  /** Until the notices arrive, only the links tell which of them has failed. */
  @ParameterizedTest
  @ValueSource(ints = {0, 2})
  void aStateIsJudgedAgainIfOnlyItsLinksDiffer(int end) {
    var watched =
        new Altered<>(new Stepper((node, number, input, out) -> number)) {
          @Override
          public Step linkDown(Node self, Step state, int port, Outbox<String> out) {
            return new Step(1, state.leader());
          }

          @Override
          public List<Requirement<Step>> properties() {
            return List.of(
                Requirement.always(
                    "told",
                    nodes ->
                        nodes.reaches(1, end)
                            || nodes.states().size() < 3
                            || nodes.states().stream().anyMatch(state -> state.number() == 1)));
          }
        };
    Conditions change =
        ALL_START.with(Budget.of(Fault.CHANGE, 1)).with(Selection.USUAL.judging(List.of("told")));
    Configuration configuration =
        new Configuration(watched, Topologies.path(3), new long[] {0, 1, 2}, change);
    assertThat(new Explorer().check(configuration, Limits.none().withThreads(1)).verdict())
        .isEqualTo(Verdict.VIOLATED);
  }
}
