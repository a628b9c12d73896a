package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/**
 * An election on a hive or honeycomb in which any one link may be down, or any one node crashed,
 * beforehand. The design is this project's own.
 *
 * <p>Every link slopes, so that each node has a climb to one summit and a descent to one base. One
 * fault cannot cut both, nor every climb from base to summit. Any two live nodes are therefore
 * joined by a walk that goes up, down, up and down, and four such sweeps bring the largest id to
 * all. A node waits only on links that are up, so nobody needs to find out what is broken.
 */
public final class HiveTolerant implements Algorithm<HiveTolerant.State, HiveTolerant.Message> {
  public sealed interface Message {}

  public record Wake() implements Message {}

  /** Odd sweeps go up, and even ones down. */
  public record Sweep(int number, long best) implements Message {}

  /** A message of a sweep that the node has not finished. */
  public record Held(int sweep, int port, long best) {}

  public sealed interface State extends NodeState {
    @Override
    default OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  public record Asleep() implements State {}

  /** Waiting for a sweep, with the best id of those before it. */
  public record Sweeping(int sweep, long best, List<Held> held) implements State {
    @Override
    public boolean candidate() {
      return true;
    }
  }

  public record Decided(OptionalLong leader) implements State {}

  private static final int SWEEPS = 4;

  @Override
  public Spec spec() {
    return Spec.of("hive-tolerant", Networks.HIVE)
        .summary("Four sweeps carry the largest id round one dead link or node")
        .knows(Knowledge.COORDINATES)
        .lateStarts()
        .survives(Fault.REORDERING, Fault.DUPLICATE, Fault.PRIOR_DAMAGE)
        .bound("5E", (hive, starters, faults) -> (1L + SWEEPS) * hive.links().size())
        .build();
  }

  /**
   * Whether a link climbs from a node. Links 1 and 2 climb along their row, with x - y, and
   * vertical links with v. Link 3 is what gives the end of each row a way on.
   */
  public static boolean climbs(Coordinates at, int link) {
    Coordinates far = at.across(link);
    if (link <= 2) {
      return far.x() - far.y() > at.x() - at.y();
    } else if (link >= 4) {
      return far.v() > at.v();
    } else if (at.z() + far.z() == 1) {
      // Between the two middle rows, towards the node that has a link to the layer above.
      return climbs(far, 4);
    }
    boolean towardsMiddle = Math.abs(far.z()) < Math.abs(at.z());
    return towardsMiddle == (at.x() > at.y());
  }

  @Override
  public State initial(Node self) {
    return new Asleep();
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    if (!(state instanceof Asleep)) {
      return state;
    }
    // The first sweep will wake the neighbours above.
    for (int port : livePorts(self, false)) {
      out.send(port, new Wake());
    }
    return advance(self, new Sweeping(1, self.id(), List.of()), out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    State awake = start(self, state, out);
    if (!(message instanceof Sweep sweep && awake instanceof Sweeping now)) {
      return awake;
    }

    if (sweep.number() < now.sweep() || holds(now, sweep.number(), port)) {
      return now;
    }
    // No real run brings a later sweep early. Holding one lets the node be proved by itself.
    List<Held> held = new ArrayList<>(now.held());
    held.add(new Held(sweep.number(), port, sweep.best()));
    // JPF cannot run Comparator.thenComparing.
    held.sort((a, b) -> a.sweep() == b.sweep() ? a.port() - b.port() : a.sweep() - b.sweep());
    return advance(self, new Sweeping(now.sweep(), now.best(), List.copyOf(held)), out);
  }

  private static boolean holds(Sweeping now, int sweep, int port) {
    for (Held held : now.held()) {
      if (held.sweep() == sweep && held.port() == port) {
        return true;
      }
    }
    return false;
  }

  /** Passes on each sweep that has come in on all the live links behind the node. */
  private static State advance(Node self, Sweeping now, Outbox<Message> out) {
    boolean upward = now.sweep() % 2 == 1;
    long best = now.best();
    List<Integer> awaited = livePorts(self, !upward);
    List<Held> later = new ArrayList<>();
    for (Held held : now.held()) {
      if (held.sweep() == now.sweep()) {
        best = Math.max(best, held.best());
        awaited.remove(Integer.valueOf(held.port()));
      } else {
        later.add(held);
      }
    }
    if (!awaited.isEmpty()) {
      return now;
    }
    for (int port : livePorts(self, upward)) {
      out.send(port, new Sweep(now.sweep(), best));
    }
    return now.sweep() == SWEEPS
        ? new Decided(OptionalLong.of(best))
        : advance(self, new Sweeping(now.sweep() + 1, best, List.copyOf(later)), out);
  }

  /** The ports whose links work, and climb or descend as asked. */
  private static List<Integer> livePorts(Node self, boolean climbing) {
    Lattice lattice = self.lattice();
    Coordinates at = self.coordinates();
    List<Integer> ports = new ArrayList<>();
    for (int link = 1; link <= lattice.links(); link++) {
      if (lattice.hasLink(at, link) && climbs(at, link) == climbing) {
        int port = lattice.port(at, link);
        if (self.isUp(port)) {
          ports.add(port);
        }
      }
    }
    return ports;
  }
}
