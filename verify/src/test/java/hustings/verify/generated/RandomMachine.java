package hustings.verify.generated;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;

/**
 * Elects nobody in particular, but ends in a state that tells in which order its inputs came. Many
 * inputs are ignored, or only touch a timer. It sends only as its state rises, so every run ends.
 */
public record RandomMachine(Spec spec, long seed, int topState, boolean timed, boolean tosses)
    implements Algorithm<RandomMachine.State, Integer> {
  public record State(int level, int trail, OptionalLong leader) implements NodeState {}

  /** On two or three nodes, with a link to spare and perhaps a node that is down. */
  public static Configuration generate(long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    int nodes = 2 + random.nextInt(2);
    Spec.Builder spec = Spec.of("machine-" + seed, Networks.ANY).winner(Winner.ANY).eventual();
    Damage damage =
        switch (random.nextInt(8)) {
          case 0 -> Damage.crashedNode(1);
          case 1 -> new Damage(List.of(), List.of(), List.of(1), List.of());
          case 2 -> Damage.downLink(0);
          default -> Damage.NONE;
        };
    return new Configuration(
        new RandomMachine(
            (random.nextBoolean() ? spec.lateStarts() : spec).build(),
            random.nextLong(),
            2 + random.nextInt(5 - nodes),
            random.nextBoolean(),
            random.nextInt(4) == 0),
        Topologies.path(nodes).withAllSpareLinks(),
        LongStream.range(0, nodes).toArray(),
        Conditions.DEFAULT
            .with(random.nextBoolean() ? Starters.ALL : Starters.of(0))
            .withFifo(random.nextInt(4) > 0)
            .with(damage));
  }

  @Override
  public State initial(Node self) {
    return new State(0, 0, OptionalLong.of(0));
  }

  @Override
  public State start(Node self, State state, Outbox<Integer> out) {
    return react(self, state, -1, out);
  }

  @Override
  public State receive(Node self, State state, int port, Integer message, Outbox<Integer> out) {
    return react(self, state, 2 * port + message, out);
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Integer> out) {
    return react(self, state, -2, out);
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Integer> out) {
    return react(self, state, -3, out);
  }

  @Override
  public State linkUp(Node self, State state, int port, Outbox<Integer> out) {
    return react(self, state, -4, out);
  }

  private State react(Node self, State state, int input, Outbox<Integer> out) {
    SplittableRandom dice =
        new SplittableRandom(seed + 1000 * self.id() + 20L * state.level() + input);
    int kind = input == -1 ? 5 : dice.nextInt(6);
    if (timed && (kind == 0 || kind > 3) && input != -2) {
      out.set("wait", 1 + self.id() % 2);
    }
    if (kind < 2 || state.level() == topState) {
      return state;
    }
    for (int sends = dice.nextInt(3); sends > 0; sends--) {
      out.send(dice.nextInt(self.ports()), dice.nextInt(2));
    }
    int coin = tosses && kind == 2 ? out.choose(2) : 0;
    return new State(state.level() + 1, 31 * state.trail() + input + coin, state.leader());
  }

  @Override
  public String toString() {
    return spec.name();
  }
}
