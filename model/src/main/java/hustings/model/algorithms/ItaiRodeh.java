package hustings.model.algorithms;

import static hustings.model.Node.SUCCESSOR;

import hustings.model.Algorithm;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * Itai and Rodeh, <i>Symmetry Breaking in Distributed Networks</i>, in the form where every node
 * draws in every attempt.
 *
 * <p>The nodes of a ring of known size draw numbers and pass them round, and the largest that only
 * one node drew wins. If there is none, all draw again. Each link carries N - 1 draws an attempt,
 * in order, so attempts need no numbers. Ids only name the winner.
 */
public final class ItaiRodeh implements Algorithm<ItaiRodeh.State, ItaiRodeh.Message> {
  /** The draws of this attempt so far, ascending, among them the node's own. */
  public record State(int own, List<Integer> draws, OptionalLong leader) implements NodeState {}

  public sealed interface Message {}

  public record Draw(int value) implements Message {}

  public record Elected(long id) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("itai-rodeh", Networks.ONE_WAY_RING)
        .summary(
            "Anonymous nodes draw from a range (0: the ring's size); the largest unique draw wins")
        .winner(Winner.ANY)
        .knows(Knowledge.SIZE)
        .parameter("range", 0)
        .build();
  }

  @Override
  public State initial(Node self) {
    return new State(0, List.of(), OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    if (self.size() == 1) {
      return announce(self.id(), out);
    }
    // In a fixed range, the chance of a unique draw would vanish as the ring grew.
    long range = self.parameter("range") == 0 ? self.size() : self.parameter("range");
    int own = 1 + out.choose(Math.toIntExact(range));
    out.send(SUCCESSOR, new Draw(own));
    return new State(own, List.of(own), OptionalLong.empty());
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (message instanceof Elected elected) {
      return elected.id() == self.id() ? state : announce(elected.id(), out);
    }
    State awake = state.draws().isEmpty() ? start(self, state, out) : state;
    List<Integer> draws = new ArrayList<>(awake.draws());
    int place = Collections.binarySearch(draws, ((Draw) message).value());
    draws.add(place < 0 ? -place - 1 : place, ((Draw) message).value());
    if (draws.size() < self.size()) {
      out.send(SUCCESSOR, message);
      return new State(awake.own(), List.copyOf(draws), OptionalLong.empty());
    }
    int best = largestUnique(draws);
    if (best == 0) {
      return start(self, state, out);
    }
    return best == awake.own() ? announce(self.id(), out) : initial(self);
  }

  /** Zero if there is none. */
  private static int largestUnique(List<Integer> draws) {
    for (int index = draws.size() - 1; index >= 0; index--) {
      if (draws.indexOf(draws.get(index)) == draws.lastIndexOf(draws.get(index))) {
        return draws.get(index);
      }
    }
    return 0;
  }

  private static State announce(long leader, Outbox<Message> out) {
    out.send(SUCCESSOR, new Elected(leader));
    return new State(0, List.of(), OptionalLong.of(leader));
  }
}
