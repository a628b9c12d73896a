package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Opaque;
import hustings.model.network.Starters;
import hustings.model.network.Timing;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Few verdicts turn on one order of events. So here the nodes note every order in which their
 * inputs come, and the engine's grid, rounding and reduction must leave out none that brute force
 * finds.
 */
class EventOrdersTest {
  private static final int MOST_INPUTS = 5;

  record State(String inputs, OptionalLong leader) implements NodeState {}

  private static final class Orders implements Opaque {
    final Set<String> seen = new HashSet<>();
  }

  /** Sends and sets timers as the seed says, for a few inputs. */
  private record Noter(long seed, int scale, boolean ranges, Orders orders)
      implements Algorithm<State, String> {
    @Override
    public Spec spec() {
      return Spec.of("noter-" + seed, Networks.ANY).lateStarts().build();
    }

    @Override
    public State initial(Node self) {
      return new State("", OptionalLong.of(2));
    }

    @Override
    public State start(Node self, State state, Outbox<String> out) {
      return timeout(self, state, "s", out);
    }

    @Override
    public State receive(Node self, State state, int port, String message, Outbox<String> out) {
      return timeout(self, state, message, out);
    }

    @Override
    public State timeout(Node self, State state, String name, Outbox<String> out) {
      if (state.inputs.length() == MOST_INPUTS) {
        return state;
      }
      String inputs = state.inputs + name;
      orders.seen.add(self.id() + inputs);
      SplittableRandom dice = new SplittableRandom(1000 * seed + 200 * self.id() + name.charAt(0));
      for (String timer : new String[] {"a", "b", "c"}) {
        if (dice.nextInt(5) < (name.equals("s") ? 3 : 1)) {
          long min = scale * dice.nextLong(1, 5) + (scale > 4 ? dice.nextInt(3) : 0);
          out.set(timer, min, min + (ranges && dice.nextInt(3) == 0 ? Math.min(scale, 3) : 0));
        }
      }
      if (dice.nextInt(3) == 0) {
        out.sendAll("m");
      }
      return new State(inputs, state.leader);
    }
  }

  @Test
  void noOrderIsLeftOut() {
    compare(0, 120);
  }

  @Test
  @Tag("long")
  void noOrderIsLeftOutOfManyMore() {
    compare(120, 1000);
  }

  static void compare(int firstSeed, int endSeed) {
    int whole = 0;
    int rounded = 0;
    for (int seed = firstSeed; seed < endSeed; seed++) {
      Orders plain = new Orders();
      Orders engine = new Orders();
      if (new BruteForce(pair(seed, plain), 2000).whole) {
        Result result = new Explorer().check(pair(seed, engine), Limits.none().withThreads(1));
        assertThat(result.verdict()).isEqualTo(Verdict.HOLDS);
        assertThat(engine.seen).as(result.scope()).containsAll(plain.seen);
        whole++;
        rounded += result.notes().toString().contains("rounded") ? 1 : 0;
      }
    }
    assertThat(whole).isGreaterThan((endSeed - firstSeed) / 2);
    assertThat(rounded).isGreaterThan((endSeed - firstSeed) / 20);
  }

  private static Configuration pair(int seed, Orders orders) {
    SplittableRandom random = new SplittableRandom(seed);
    int scale = new int[] {1, 2, 3, 8, 8}[random.nextInt(5)];
    Timing timing =
        Timing.PUNCTUAL
            .withDelay(random.nextBoolean() ? 0 : random.nextInt(1, 2 * Math.min(scale, 3) + 1))
            .withDrift(scale < 4 && random.nextInt(5) == 0 ? 50 : 0);
    Starters starters = random.nextInt(3) == 0 ? Starters.ANY : Starters.ALL;
    return new Configuration(
        new Noter(seed, scale, random.nextInt(3) == 0, orders),
        Topologies.path(2),
        new long[] {1, 2},
        Conditions.DEFAULT.with(starters).with(timing));
  }
}
