package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game's verdict on small generated games, against one that is worked out from the rules. */
class SettlingGameTest {
  private static final int LAST_TERM = 4;

  /** In the first place the node leads for good, and in the second for now. */
  record Place(int place, long term) implements NodeState {
    @Override
    public OptionalLong leader() {
      return place < 2 ? OptionalLong.of(1) : OptionalLong.empty();
    }
  }

  /** A lone node. The scheduler picks one of its two timers, and then a coin picks the move. */
  private record Game(int seed, boolean mayLoop) implements Algorithm<Place, String> {
    static final Place FIRST = new Place(4, 0);

    int sides(int timer) {
      return (timer == 1 && seed % 3 == 0) ? 1 : 2;
    }

    Place move(Place from, int timer, int coin) {
      SplittableRandom random =
          new SplittableRandom(Objects.hash(seed, from.place, timer, coin % sides(timer)));
      int rise = (mayLoop && random.nextInt(3) == 0) ? 0 : 1;
      return from.place == 0
          ? from
          : new Place(random.nextInt(3) == 0 ? 0 : random.nextInt(5), from.term + rise);
    }

    @Override
    public Spec spec() {
      return Spec.of("game", Networks.COMPLETE).leadership(Leadership.PER_TERM).build();
    }

    @Override
    public Place initial(Node self) {
      return FIRST;
    }

    @Override
    public Place start(Node self, Place state, Outbox<String> out) {
      out.set("0", 1);
      out.set("1", 1);
      return state;
    }

    @Override
    public Place timeout(Node self, Place state, String name, Outbox<String> out) {
      int timer = Integer.parseInt(name);
      return start(self, move(state, timer, sides(timer) == 1 ? 0 : out.choose(2)), out);
    }

    @Override
    public Place receive(Node self, Place state, int port, String message, Outbox<String> out) {
      return state;
    }

    /** All that can follow a place, with no move made from past a term. */
    List<Place> reach(Place from, long term) {
      List<Place> found = new ArrayList<>(List.of(from));
      for (int next = 0; next < found.size(); next++) {
        for (int pick = 0; pick < 4 && found.get(next).term <= term; pick++) {
          Place to = move(found.get(next), pick / 2, pick % 2);
          if (!found.contains(to)) {
            found.add(to);
          }
        }
      }
      return found;
    }

    boolean coinsWin() {
      List<Place> all =
          reach(FIRST, LAST_TERM).stream().filter(at -> at.term <= LAST_TERM).toList();
      Set<Place> won = new HashSet<>();
      for (int round = 0; round <= all.size(); round++) {
        for (Place at : all) {
          if (reach(at, LAST_TERM).stream().allMatch(to -> to.place < 2 && to.term <= LAST_TERM)
              || IntStream.range(0, 2)
                  .allMatch(
                      timer ->
                          won.contains(move(at, timer, 0)) || won.contains(move(at, timer, 1)))) {
            won.add(at);
          }
        }
      }
      return all.stream().filter(at -> at.term <= 1).allMatch(won::contains);
    }
  }

  @Test
  void holdsOnlyWhereTheCoinsWin() {
    Conditions conditions =
        Conditions.DEFAULT.with(Starters.ALL).with(new Terms(1, 1, LAST_TERM - 1));
    List<Verdict> verdicts = new ArrayList<>();
    for (int seed = 0; seed < 600; seed++) {
      Game game = new Game(seed, seed % 2 == 0);
      Configuration configuration =
          new Configuration(game, Topologies.complete(1), new long[] {1}, conditions);
      Verdict verdict = new Explorer().check(configuration, Limits.none().withThreads(1)).verdict();
      verdicts.add(verdict);
      if (game.mayLoop) {
        // A loop that only unlucky coins reach is a violation too.
        assertThat(verdict == Verdict.HOLDS && !game.coinsWin()).as("%s", game).isFalse();
      } else {
        assertThat(verdict != Verdict.VIOLATED).as("%s", game).isEqualTo(game.coinsWin());
      }
    }
    assertThat(verdicts).filteredOn(Verdict.HOLDS::equals).hasSizeBetween(60, 540);
  }

  /** Its coin may retry at once, any number of times, but it leads only if told to. */
  private record Stalling(boolean leads) implements Algorithm<Place, String> {
    @Override
    public Spec spec() {
      return Spec.of("stalling", Networks.COMPLETE).leadership(Leadership.PER_TERM).build();
    }

    @Override
    public Place initial(Node self) {
      return new Place(1, 0);
    }

    @Override
    public Place start(Node self, Place state, Outbox<String> out) {
      out.set("stand", 1);
      return state;
    }

    @Override
    public Place timeout(Node self, Place state, String name, Outbox<String> out) {
      if (name.equals("stand")) {
        out.set("retry", 0);
        return new Place(2, state.term + 1);
      } else if (out.choose(2) == 0) {
        out.set("retry", 0);
        return state;
      }
      return leads ? new Place(0, state.term) : start(self, state, out);
    }

    @Override
    public Place receive(Node self, Place state, int port, String message, Outbox<String> out) {
      return state;
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void coinsDoNotWinByKeepingTimeFromPassing(boolean leads) {
    Conditions conditions = Conditions.DEFAULT.with(Starters.ALL).with(new Terms(1, 1, 3));
    Configuration configuration =
        new Configuration(new Stalling(leads), Topologies.complete(1), new long[] {1}, conditions);
    assertThat(new Explorer().check(configuration, Limits.none()).verdict())
        .isEqualTo(leads ? Verdict.HOLDS : Verdict.VIOLATED);
  }
}
