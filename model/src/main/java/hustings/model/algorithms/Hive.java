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
import hustings.model.topology.HiveRings;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Al-Refai and Alraba'nah, <i>A Ring Based Leader Election Algorithm for Hive Networks</i>.
 *
 * <p>A starter wakes one node on each of the {@link HiveRings}. The largest id is gathered ring by
 * ring, then layer by layer, and announced from the centre. A failed leader still relays and
 * gathers, but adds no id.
 */
public final class Hive implements Algorithm<Hive.State, Hive.Message> {
  public enum Version {
    REPAIRED,
    /** Our reading of the text. It differs wherever {@code published} is tested. */
    PUBLISHED
  }

  public enum Direction {
    FORWARD,
    BACKWARD
  }

  public sealed interface Message {}

  public record Inform(int wave) implements Message {}

  /** The best id on a ring, from index {@code origin} to here. */
  public record Election(int ring, Direction direction, int origin, OptionalLong best)
      implements Message {}

  public record RingResult(OptionalLong best) implements Message {}

  public record LayerResult(OptionalLong best) implements Message {}

  public record Elected(long id) implements Message {}

  /**
   * A node's state.
   *
   * @param waves those that it has acted on, ascending
   * @param gathered empty until something reaches a gather node
   */
  public record State(
      OptionalLong leader, boolean candidate, List<Integer> waves, Optional<Gathered> gathered)
      implements NodeState {
    static State normal(OptionalLong leader) {
      return new State(leader, false, List.of(), Optional.empty());
    }

    State asCandidate() {
      return new State(leader, true, waves, gathered);
    }

    State with(Gathered more) {
      return new State(leader, candidate, waves, Optional.of(more));
    }

    State withWave(int wave) {
      List<Integer> more = new ArrayList<>(waves);
      more.add(-Collections.binarySearch(waves, wave) - 1, wave);
      return new State(leader, candidate, List.copyOf(more), gathered);
    }
  }

  /**
   * What a gather node has: the best id so far, the lowest forward and highest backward origins,
   * and whether it has the results of the outer rings, the layers above and the layers below.
   */
  public record Gathered(
      OptionalLong best, int forward, int backward, boolean outer, boolean above, boolean below) {
    /** A result that no node is placed to send counts as there from the outset. */
    static Gathered soFar(Node self, State state) {
      if (state.gathered().isPresent()) {
        return state.gathered().get();
      }
      HiveRings rings = rings(self);
      int v = self.coordinates().v();
      int top = self.lattice().topLayer();
      boolean outermost = rings.gathers(self.coordinates()) == rings.size();
      return new Gathered(
          OptionalLong.empty(),
          rings.length(),
          0,
          outermost,
          v < 0 || v == top,
          v > 0 || v == -top);
    }

    /** The two arcs meet, or one message has come right round from index 0. */
    boolean hasRing() {
      return forward <= backward;
    }

    Gathered withArc(Election arc, OptionalLong id) {
      boolean forwards = arc.direction() == Direction.FORWARD;
      int lowest = forwards ? Math.min(forward, arc.origin()) : forward;
      int highest = forwards ? backward : Math.max(backward, arc.origin());
      // Where the arcs met no longer matters, and forgetting it merges states.
      return lowest <= highest
          ? new Gathered(larger(best, id), 0, 0, outer, above, below)
          : new Gathered(larger(best, id), lowest, highest, outer, above, below);
    }

    Gathered withOuterRings(OptionalLong id) {
      return new Gathered(larger(best, id), forward, backward, true, above, below);
    }

    Gathered withLayers(boolean fromAbove, OptionalLong id) {
      return new Gathered(
          larger(best, id), forward, backward, outer, above || fromAbove, below || !fromAbove);
    }
  }

  private static final int NO_PORT = -1;

  private final boolean published;

  public Hive(Version version) {
    published = version == Version.PUBLISHED;
  }

  @Override
  public Spec spec() {
    Spec.Builder spec =
        Spec.of(published ? "hive-published" : "hive", Networks.HIVE)
            .knows(Knowledge.COORDINATES, Knowledge.FAILED_LEADER)
            .lateStarts();
    return published
        ? spec.summary("The hive election as its paper reads")
            .flaw("A candidate can block a wave, and a late message leaves a candidate for ever")
            .build()
        : spec.summary("Gathers the largest id by ring, then by layer, and floods it")
            .survives(Fault.REORDERING, Fault.DUPLICATE)
            .bound("O(N min(starters, T))", (hive, starters, faults) -> bound(hive, starters))
            .build();
  }

  /** Exact for one starter. Each further starter of the same wave adds one inform. */
  private static long bound(Topology hive, long starters) {
    Lattice lattice = hive.lattice().orElseThrow();
    long t = lattice.size();
    long top = lattice.topLayer();
    long layers = 2 * top + 1;
    long spanLinks = layers * (2 * t - 2) + top * (2 * t - 1);
    long inform = 2 * spanLinks - layers * (2 * t - 1) + 1;
    long election = layers * t * (8 * t - 2);
    long results = layers * (2 * t - 2) + 4 * top;
    long elected = 2L * hive.links().size() - hive.nodes() + 1;
    long waves = Math.min(starters, 8 * t - 2);
    return waves * (inform + election) + (starters - waves) + results + elected;
  }

  @Override
  public State initial(Node self) {
    return State.normal(OptionalLong.empty());
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    if (state.leader().isPresent()) {
      return state;
    }
    HiveRings rings = rings(self);
    Coordinates at = self.coordinates();
    return inform(self, state, NO_PORT, new Inform(rings.index(rings.home(at), at)), out);
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    // As published, a node that has decided takes a late message for a new election.
    if (state.leader().isPresent() && !published) {
      return state;
    } else if (message instanceof Inform inform) {
      return inform(self, state, port, inform, out);
    } else if (message instanceof Election election) {
      return election(self, state, election, out);
    } else if (message instanceof RingResult result) {
      return ringResult(self, state, result, out);
    } else if (message instanceof LayerResult result) {
      return layerResult(self, state, port, result, out);
    }
    return elected(state, port, (Elected) message, out);
  }

  // Phase 1: a wave wakes one target on every ring.

  private State inform(Node self, State state, int from, Inform inform, Outbox<Message> out) {
    int wave = inform.wave();
    // As published, a node keeps no record of waves, and a candidate ignores them all.
    if (published ? state.candidate() : state.waves().contains(wave)) {
      return state;
    }
    State informed = published ? state : state.withWave(wave);
    HiveRings rings = rings(self);
    Coordinates at = self.coordinates();
    for (int link : new int[] {1, 2, 4}) {
      if (self.lattice().hasLink(at, link)
          && rings.inSpan(wave, at.across(link))
          && port(self, link) != from) {
        out.send(port(self, link), inform);
      }
    }
    int ring = rings.targetRing(wave, at);
    if (ring == HiveRings.NONE) {
      return informed;
    }
    OptionalLong own = ownId(self, ring);
    sendAlongRing(self, new Election(ring, Direction.FORWARD, wave, own), out);
    if (wave != 0) {
      sendAlongRing(self, new Election(ring, Direction.BACKWARD, wave, own), out);
    }
    return informed.asCandidate();
  }

  // Phase 2: two arcs carry each ring's best id to its gather node.

  private State election(Node self, State state, Election arc, Outbox<Message> out) {
    HiveRings rings = rings(self);
    Coordinates at = self.coordinates();
    // As published, its own ring's election also makes a node a candidate.
    State next = published && rings.home(at) == arc.ring() ? state.asCandidate() : state;
    OptionalLong best = larger(arc.best(), ownId(self, arc.ring()));
    if (rings.gathers(at) != arc.ring()) {
      sendAlongRing(self, new Election(arc.ring(), arc.direction(), arc.origin(), best), out);
      return next;
    }
    Gathered gathered = Gathered.soFar(self, state);
    return gathered.hasRing() ? next : passRings(self, next, gathered.withArc(arc, best), out);
  }

  /** An id counts only on the ring that its node belongs to. */
  private static OptionalLong ownId(Node self, int ring) {
    return rings(self).home(self.coordinates()) == ring && !self.failed()
        ? OptionalLong.of(self.id())
        : OptionalLong.empty();
  }

  private static void sendAlongRing(Node self, Election arc, Outbox<Message> out) {
    HiveRings rings = rings(self);
    int index = rings.index(arc.ring(), self.coordinates());
    boolean forwards = arc.direction() == Direction.FORWARD;
    out.send(port(self, forwards ? rings.forwardLink(index) : rings.backwardLink(index)), arc);
  }

  // Phase 3: the rings' results move from ring t to ring 1, by links 1 and 2.

  private static State ringResult(Node self, State state, RingResult result, Outbox<Message> out) {
    if (rings(self).gathers(self.coordinates()) == HiveRings.NONE) {
      out.send(port(self, 2), result);
      return state;
    }
    Gathered gathered = Gathered.soFar(self, state);
    return gathered.outer()
        ? state
        : passRings(self, state, gathered.withOuterRings(result.best()), out);
  }

  private static State passRings(Node self, State state, Gathered gathered, Outbox<Message> out) {
    if (rings(self).gathers(self.coordinates()) == 1) {
      return passLayers(self, state, gathered, out);
    } else if (gathered.hasRing() && gathered.outer()) {
      out.send(port(self, 1), new RingResult(gathered.best()));
    }
    return state.with(gathered);
  }

  // Phase 4: the layers' results move to layer 0, by link 4 or round by links 1, 4 and 1.

  private static State layerResult(
      Node self, State state, int from, LayerResult result, Outbox<Message> out) {
    boolean byLink1 = from == port(self, 1);
    if (rings(self).gathers(self.coordinates()) == HiveRings.NONE) {
      out.send(port(self, byLink1 ? 4 : 1), result);
      return state;
    }
    int v = self.coordinates().v();
    // In layer 0 link 4 leads down, so the upper layers come round by link 1.
    boolean fromAbove = v == 0 ? byLink1 : v > 0;
    Gathered gathered = Gathered.soFar(self, state);
    return (fromAbove ? gathered.above() : gathered.below())
        ? state
        : passLayers(self, state, gathered.withLayers(fromAbove, result.best()), out);
  }

  private static State passLayers(Node self, State state, Gathered gathered, Outbox<Message> out) {
    if (gathered.hasRing() && gathered.outer() && gathered.above() && gathered.below()) {
      Coordinates at = self.coordinates();
      if (at.v() == 0) {
        return decide(NO_PORT, new Elected(gathered.best().orElseThrow()), out);
      }
      boolean inward = Math.abs(at.across(4).v()) < Math.abs(at.v());
      out.send(port(self, inward ? 4 : 1), new LayerResult(gathered.best()));
    }
    return state.with(gathered);
  }

  // Phase 5: the leader's id floods the network.

  private static State elected(State state, int from, Elected elected, Outbox<Message> out) {
    boolean known = !state.candidate() && state.leader().equals(OptionalLong.of(elected.id()));
    return known ? state : decide(from, elected, out);
  }

  private static State decide(int from, Elected elected, Outbox<Message> out) {
    out.sendAllExcept(from, elected);
    return State.normal(OptionalLong.of(elected.id()));
  }

  private static HiveRings rings(Node self) {
    return new HiveRings(self.lattice().size());
  }

  private static int port(Node self, int link) {
    return self.lattice().port(self.coordinates(), link);
  }

  private static OptionalLong larger(OptionalLong a, OptionalLong b) {
    return a.isEmpty() || (b.isPresent() && b.getAsLong() > a.getAsLong()) ? b : a;
  }
}
