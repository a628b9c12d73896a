package hustings.verify.ids;

import hustings.model.NodeState;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Handlers;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.LongFunction;

/**
 * A node whose ids are abstract. An opaque handler depends only on the order of the ids in one
 * call, so it is called on one example of each order that their classes allow.
 *
 * @param configuration with the ids of {@link #roomy}
 * @param own the class of the node's id
 * @param mostOrders of the ids in one call
 */
public record AbstractNode(
    Configuration configuration,
    int node,
    IdClass own,
    IdLayout layout,
    boolean smallestWins,
    int mostOrders) {
  /** The same configuration, with room for examples on both sides of each id. */
  public static Configuration roomy(Configuration given) {
    long[] ids = new long[given.nodes()];
    Arrays.setAll(ids, node -> 1_000_000L + node);
    return new Configuration(given.algorithm(), given.topology(), ids, given.conditions());
  }

  public Actor initial() {
    Actor actor = Actor.initial(configuration, node);
    if (actor.state().leader().isPresent()) {
      throw new AbstractionException("begins with a leader");
    } else if (actor.isLive()
        && actor.state().getClass().getName().startsWith(Handlers.class.getName())) {
      throw new AbstractionException("throws in initial()");
    }
    return abstracted(actor, new Example(List.of(own), new int[1]));
  }

  /** The reactions for all the orders, which may repeat. Their states and messages are abstract. */
  public List<Reaction> react(Actor actor, Input input) {
    AbstractValue state = (AbstractValue) actor.state();
    List<IdClass> classes = new ArrayList<>();
    classes.add(own);
    classes.addAll(state.ids());
    boolean immutable = state.isImmutable();
    if (input instanceof Input.Receive receive
        && receive.message() instanceof AbstractValue message) {
      classes.addAll(message.ids());
      immutable &= message.isImmutable();
    }
    // Opaque code has nothing to vary by, so a second call can only show a change in place.
    int times = immutable ? 1 : 2;
    List<Reaction> reactions = new ArrayList<>();

    for (int[] ranks : OrderTypes.of(classes, mostOrders)) {
      Example example = new Example(classes, ranks);
      Actor before = with(actor, (NodeState) example.of(state));
      Input given =
          input instanceof Input.Receive receive
              ? new Input.Receive(receive.port(), example.of((AbstractValue) receive.message()))
              : input;
      Reaction reaction = before.react(given, times);
      List<Send> sends = new ArrayList<>();
      for (Send send : reaction.sends()) {
        sends.add(
            new Send(
                send.port(),
                new AbstractValue(layout.takeApart(send.message(), example), null, false)));
      }
      Actor after = reaction.after();
      after = after.state() == before.state() ? with(after, state) : abstracted(after, example);
      reactions.add(
          new Reaction(
              actor,
              input,
              after,
              sends,
              reaction.settings(),
              reaction.choices(),
              reaction.violation()));
    }
    return reactions;
  }

  private Actor abstracted(Actor actor, Example example) {
    NodeState state = actor.state();
    OptionalLong leader = state.leader();
    IdClass named =
        leader.isEmpty()
            ? null
            : leader.getAsLong() < 0 ? IdClass.ANY : example.apply(leader.getAsLong());
    return with(
        actor, new AbstractValue(layout.takeApart(state, example), named, state.candidate()));
  }

  private static Actor with(Actor actor, NodeState state) {
    return actor.with(state, actor.starting());
  }

  /** Ids in one order, around the node's real one, which is the first. */
  private final class Example implements LongFunction<IdClass>, Iterator<Long> {
    private final List<IdClass> classes;
    private final int[] ranks;
    private int next = 1;

    Example(List<IdClass> classes, int[] ranks) {
      this.classes = classes;
      this.ranks = ranks;
    }

    private long id(int index) {
      return configuration.id(node) + (smallestWins ? -1009L : 1009L) * (ranks[index] - ranks[0]);
    }

    /** Builds a value with the next few ids. */
    Object of(AbstractValue value) {
      return Objects.requireNonNull(IdLayout.build(value.tree, this));
    }

    @Override
    public boolean hasNext() {
      return next < ranks.length;
    }

    @Override
    public Long next() {
      return id(next++);
    }

    @Override
    public IdClass apply(long id) {
      for (int index = 0; index < ranks.length; index++) {
        if (id(index) == id) {
          return classes.get(index);
        }
      }
      throw new AbstractionException("keeps or sends the number " + id + " where an id may be");
    }
  }
}
