package hustings.verify.generated;

import hustings.model.Algorithm;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws its moves from its seed and from which ids are equal. It sends more than it takes only as
 * its level rises or a timer fires, so it has loops and yet few states.
 *
 * @param partial it now and then looks at which id is larger
 * @param watched its own property speaks of the first node alone
 */
public record SymmetricMachine(
    Spec spec,
    long seed,
    boolean timed,
    boolean tosses,
    boolean partial,
    Requirement.@Nullable When watched)
    implements Algorithm<SymmetricMachine.State, Long> {
  private static final int TOP = 2;

  public record State(int level, long term, OptionalLong leader) implements NodeState {}

  /** Judged by one property, so that another does not hide it. */
  public static Configuration generate(long seed) {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Spec.Builder spec =
        Spec.of("symmetric-" + seed, Networks.ANY)
            .winner(Winner.ANY)
            .knows(Knowledge.NEIGHBOURS)
            .leadership(
                pick(
                    random,
                    Leadership.FINAL,
                    Leadership.EVENTUAL,
                    Leadership.EVENTUAL,
                    Leadership.EXCLUSIVE,
                    Leadership.PER_TERM,
                    Leadership.PER_TERM));
    SymmetricMachine machine =
        new SymmetricMachine(
            spec.build(),
            random.nextLong(),
            random.nextBoolean(),
            random.nextInt(3) == 0,
            random.nextInt(8) == 0,
            random.nextInt(4) == 0 ? pick(random, Requirement.When.values()) : null);
    Topology network =
        pick(
            random,
            Topologies.complete(2),
            Topologies.complete(2),
            Topologies.complete(3),
            Topologies.path(3),
            Topologies.path(3).withAllSpareLinks());
    String judged =
        machine.watched != null && random.nextBoolean()
            ? "watched"
            : random.nextBoolean()
                ? pick(random, "settling", "termination")
                : pick(random, JudgedProperties.of(machine).all().toArray()).toString();
    return new Configuration(
        machine,
        network,
        LongStream.range(0, network.nodes()).toArray(),
        Conditions.DEFAULT
            .with(machine.spec.quorum() || random.nextBoolean() ? Starters.ALL : Starters.ANY)
            .withFifo(random.nextInt(4) > 0)
            .with(new Terms(1, 1, 1))
            .with(Selection.USUAL.judging(List.of(judged))));
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... among) {
    return among[random.nextInt(among.length)];
  }

  @Override
  public List<Requirement<State>> properties() {
    Predicate<Nodes<State>> test =
        nodes ->
            !nodes.isLive(0)
                || nodes.state(0).level < TOP
                || nodes.state(0).leader.isPresent() == (seed % 2 == 0);
    return watched == null
        ? List.of()
        : List.of(
            new Requirement<>(
                "watched", watched, watched == Requirement.When.SOMETIMES ? test.negate() : test));
  }

  @Override
  public State initial(Node self) {
    return new State(0, 0, OptionalLong.empty());
  }

  @Override
  public State restart(Node self, State state) {
    boolean keeps = partial ? self.id() > 0 : seed % 3 == 0;
    return keeps ? new State(state.level, state.term, OptionalLong.empty()) : initial(self);
  }

  @Override
  public State start(Node self, State state, Outbox<Long> out) {
    if (timed) {
      out.set("wait", 1, tosses ? 2 : 1);
    }
    if (!timed || seed % 2 == 0) {
      out.sendAll(self.id());
    }
    return state;
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Long> out) {
    SplittableRandom dice = dice(self, state, 0, self.id(), self.id());
    if (dice.nextInt(3) > 0) {
      out.set("wait", 1 + dice.nextInt(2));
    }
    if (dice.nextInt(3) == 0) {
      out.sendAll(self.id());
    }
    return move(self, state, dice, self.id(), out);
  }

  @Override
  public State receive(Node self, State state, int port, Long named, Outbox<Long> out) {
    long sender = self.neighbour(port);
    SplittableRandom dice = dice(self, state, 1, sender, named);
    if (dice.nextInt(4) == 0 || (partial && dice.nextInt(4) == 0 && sender > self.id())) {
      return state;
    } else if (dice.nextInt(3) == 0) {
      out.send(
          dice.nextBoolean() ? port : self.ports() - 1 - port,
          dice.nextBoolean() ? self.id() : named);
    }
    return move(self, state, dice, named, out);
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Long> out) {
    return move(self, state, dice(self, state, 2, self.neighbour(port), self.id()), self.id(), out);
  }

  @Override
  public State linkUp(Node self, State state, int port, Outbox<Long> out) {
    out.send(port, self.id());
    return state;
  }

  private SplittableRandom dice(Node self, State state, int input, long sender, long named) {
    long leader = state.leader.orElse(-1);
    return new SplittableRandom(
        seed
            + Objects.hash(
                input,
                state.level,
                leader < 0,
                leader == self.id(),
                leader == sender,
                named == sender,
                named == self.id()));
  }

  private State move(Node self, State state, SplittableRandom dice, long named, Outbox<Long> out) {
    if (dice.nextInt(3) == 0 || (tosses && dice.nextInt(3) == 0 && out.choose(2) == 0)) {
      return state;
    }
    int opinion = dice.nextInt(8);
    return new State(
        Math.min(TOP, state.level + dice.nextInt(2)),
        state.term + (spec.hasTerms() && dice.nextInt(4) == 0 ? 1 : 0),
        opinion == 0
            ? OptionalLong.empty()
            : opinion == 1
                ? OptionalLong.of(self.id())
                : opinion < 5 ? OptionalLong.of(named) : state.leader);
  }

  @Override
  public String toString() {
    return spec.name();
  }
}
