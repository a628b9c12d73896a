package hustings.verify.explore;

import hustings.model.network.Channel;
import hustings.model.network.Globals;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A state of the storm without its messages. */
final class Tuple {
  final ActorCell[] actors;
  final Cell<Globals> globals;

  /** Empty channels, by end. */
  final Cell<List<Channel>> links;

  Tuple(ActorCell[] actors, Cell<Globals> globals, Cell<List<Channel>> links) {
    this.actors = actors;
    this.globals = globals;
    this.links = links;
  }

  Tuple with(ActorCell actor, Cell<Globals> otherGlobals, Cell<List<Channel>> otherLinks) {
    ActorCell[] others = actors.clone();
    others[actor.value.node()] = actor;
    return new Tuple(others, otherGlobals, otherLinks);
  }

  /** The first node that must start before anything else happens, or -1. */
  int owedStart() {
    for (int node = 0; node < actors.length; node++) {
      if (actors[node].mustStart) {
        return node;
      }
    }
    return -1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tuple tuple
        && globals == tuple.globals
        && links == tuple.links
        && Arrays.equals(actors, tuple.actors);
  }

  @Override
  public int hashCode() {
    long hash = globals.hash + links.hash;
    for (ActorCell actor : actors) {
      hash ^= actor.hash;
    }
    return Long.hashCode(hash);
  }
}
