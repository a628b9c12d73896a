package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * Our reading of the ad hoc election as Saraswat describes it. {@link Manet} is the repair.
 *
 * <p>In each round a node sends the largest id that it knows to its neighbours. Past the diameter,
 * it stops as soon as they all agree with it, and it never resumes.
 */
public final class ManetPublished implements Algorithm<ManetPublished.State, ManetPublished.Best> {
  public sealed interface State extends NodeState {}

  /** The last value that came on a port. */
  public record Entry(int port, long id) {}

  /**
   * Counting rounds stops just past the diameter, so a node that never stops is seen to loop.
   *
   * @param entries in port order
   */
  public record Sending(int round, long best, List<Entry> entries) implements State {
    @Override
    public OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public record Stopped(OptionalLong leader) implements State {}

  public record Best(long id) {}

  @Override
  public Spec spec() {
    return Spec.of("manet-published", Networks.ANY)
        .summary("Floods the largest id in rounds, and stops past the diameter")
        .eventual()
        .rounds()
        .knows(Knowledge.DIAMETER, Knowledge.NEIGHBOURS)
        .survives(Fault.CHANGE)
        .flaw("after a change it elects a departed node, keeps two leaders or never stops")
        .build();
  }

  @Override
  public State initial(Node self) {
    return new Sending(1, self.id(), List.of());
  }

  @Override
  public State start(Node self, State state, Outbox<Best> out) {
    out.sendAll(new Best(self.id()));
    return state;
  }

  @Override
  public State receive(Node self, State state, int port, Best heard, Outbox<Best> out) {
    return enter(state, port, OptionalLong.of(heard.id()));
  }

  @Override
  public State round(Node self, State state, Outbox<Best> out) {
    if (!(state instanceof Sending sending)) {
      return state;
    }
    long best = sending.best();
    boolean allEqual = true;
    for (Entry entry : sending.entries()) {
      best = Math.max(best, entry.id());
      allEqual &= entry.id() == sending.best();
    }
    if (allEqual && sending.round() > self.diameter()) {
      return new Stopped(OptionalLong.of(best));
    }
    out.sendAll(new Best(best));
    return new Sending(Math.min(sending.round(), self.diameter()) + 1, best, sending.entries());
  }

  @Override
  public State linkDown(Node self, State state, int port, Outbox<Best> out) {
    for (int other = 0; other < self.ports(); other++) {
      if (self.isUp(other)) {
        return enter(state, port, OptionalLong.empty());
      }
    }
    return state instanceof Sending sending
        ? new Sending(sending.round(), self.id(), List.of())
        : new Stopped(OptionalLong.of(self.id()));
  }

  @Override
  public State linkUp(Node self, State state, int port, Outbox<Best> out) {
    return enter(state, port, OptionalLong.of(self.neighbour(port)));
  }

  /** Replaces a port's entry, or deletes it. */
  private static State enter(State state, int port, OptionalLong id) {
    if (!(state instanceof Sending sending)) {
      return state;
    }
    List<Entry> entries = new ArrayList<>();
    int place = 0;
    for (Entry entry : sending.entries()) {
      place += entry.port() < port ? 1 : 0;
      if (entry.port() != port) {
        entries.add(entry);
      }
    }
    if (id.isPresent()) {
      entries.add(place, new Entry(port, id.getAsLong()));
    }
    return new Sending(sending.round(), sending.best(), List.copyOf(entries));
  }
}
