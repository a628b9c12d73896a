package hustings.model.algorithms;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;

/**
 * A lock in a compare-and-set store, as in Kubernetes. The node with the smallest id is the store.
 *
 * <p>The holder rewrites the lock at every retry, and resigns if no write is confirmed by the renew
 * deadline. The others read it as often. One that has seen no write for the lock's duration, by its
 * own clock, replaces the version that it read. A request times out after half the deadline.
 *
 * <p>A real version grows for ever. Here it is one bit for each client, which the store flips only
 * after the client has quoted it. On links that keep order, no old version passes for a new one.
 */
public class Lease implements Algorithm<Lease.State, Lease.Message> {
  private static final String RETRY = "retry";
  private static final String DEADLINE = "deadline";
  private static final String EXPIRY = "expiry";
  private static final int UNREAD = -1;

  /** The store's state or a client's. */
  public sealed interface State extends NodeState {}

  /**
   * All of it is on disk.
   *
   * @param leader who holds the lock
   * @param duration as the holder wrote it
   * @param versions by port
   */
  public record Store(OptionalLong leader, long duration, List<Version> versions)
      implements State {}

  /** The version that a client was last given, and whether the lock has been written since. */
  public record Version(int bit, boolean stale) {}

  /** A client, and the version that it last read. It is a candidate once that has expired. */
  public record Client(OptionalLong leader, int version, boolean candidate) implements State {}

  /** Each of the three requests is answered by {@link Written} or else by the {@link Lock}. */
  public sealed interface Message {}

  public record Get(int version) implements Message {}

  /** Writes if the version is current. */
  public record Acquire(int version, long duration) implements Message {}

  /** Writes if the sender still holds the lock. */
  public record Renew() implements Message {}

  public record Written() implements Message {}

  public record Lock(OptionalLong holder, long duration, int version) implements Message {}

  @Override
  public Spec spec() {
    return Spec.of("lease", Networks.COMPLETE)
        .summary("The holder renews a lock in a store; others take it once it has gone unrenewed")
        .leadership(Leadership.EXCLUSIVE)
        .knows(Knowledge.MEMBERS, Knowledge.NEIGHBOURS)
        .survives(Fault.LOSS, Fault.CRASH, Fault.RECOVERY, Fault.CUT)
        .parameter("duration", 15)
        .parameter("deadline", 10)
        .parameter("retry", 2)
        .build();
  }

  @Override
  public boolean votes(Node self) {
    return self.id() == self.members().get(0);
  }

  @Override
  public boolean stands(Node self) {
    return !votes(self);
  }

  @Override
  public State initial(Node self) {
    List<Version> versions = List.copyOf(Collections.nCopies(self.ports(), new Version(0, false)));
    return votes(self)
        ? new Store(OptionalLong.empty(), 0, versions)
        : new Client(OptionalLong.empty(), UNREAD, false);
  }

  @Override
  public State restart(Node self, State state) {
    return state instanceof Store ? state : initial(self);
  }

  @Override
  public State start(Node self, State state, Outbox<Message> out) {
    return state instanceof Client client ? ask(self, client, out) : state;
  }

  @Override
  public State timeout(Node self, State state, String name, Outbox<Message> out) {
    Client client = (Client) state;
    return switch (name) {
      case DEADLINE -> initial(self);
      case EXPIRY -> new Client(OptionalLong.empty(), client.version(), true);
      default -> ask(self, client, out);
    };
  }

  @Override
  public State receive(Node self, State state, int port, Message message, Outbox<Message> out) {
    if (state instanceof Store store) {
      return serve(self, store, port, message, out);
    }
    out.set(RETRY, self.parameter("retry"));
    if (message instanceof Written) {
      out.cancel(EXPIRY);
      out.set(DEADLINE, deadline(self));
      return new Client(OptionalLong.of(self.id()), UNREAD, false);
    } else if (message instanceof Lock lock
        && !names(state.leader(), self.id())
        && lock.version() != ((Client) state).version()) {
      if (lock.holder().isEmpty()) {
        return new Client(OptionalLong.empty(), lock.version(), true);
      }
      out.set(EXPIRY, expiry(self, lock));
      // Its own name is left from before it resigned or restarted, and gives it no right.
      boolean own = names(lock.holder(), self.id());
      return new Client(own ? OptionalLong.empty() : lock.holder(), lock.version(), false);
    }
    return state;
  }

  private Client ask(Node self, Client client, Outbox<Message> out) {
    Message request =
        names(client.leader(), self.id())
            ? new Renew()
            : client.candidate()
                ? new Acquire(client.version(), duration(self))
                : new Get(client.version());
    for (int port = 0; port < self.ports(); port++) {
      if (self.neighbour(port) == self.members().get(0)) {
        out.send(port, request);
      }
    }
    // An answer shortens the wait.
    out.set(RETRY, Math.max(self.parameter("retry"), deadline(self) / 2));
    return client;
  }

  private static Store serve(
      Node self, Store store, int port, Message request, Outbox<Message> out) {
    long client = self.neighbour(port);
    List<Version> versions = new ArrayList<>(store.versions());
    Version given = versions.get(port);
    int quoted =
        request instanceof Get get
            ? get.version()
            : request instanceof Acquire acquire ? acquire.version() : UNREAD;
    if (request instanceof Renew
        ? names(store.leader(), client)
        : request instanceof Acquire && quoted == given.bit() && !given.stale()) {
      for (int each = 0; each < versions.size(); each++) {
        versions.set(each, new Version(versions.get(each).bit(), true));
      }
      out.send(port, new Written());
      long duration = request instanceof Acquire acquire ? acquire.duration() : store.duration();
      return new Store(OptionalLong.of(client), duration, List.copyOf(versions));
    } else if (quoted == given.bit() && given.stale()) {
      versions.set(port, new Version(1 - quoted, false));
    }
    out.send(port, new Lock(store.leader(), store.duration(), versions.get(port).bit()));
    return new Store(store.leader(), store.duration(), List.copyOf(versions));
  }

  /** The duration that a client writes into the lock. */
  protected long duration(Node self) {
    return self.parameter("duration");
  }

  /** How long the holder leads after a write is confirmed. */
  protected long deadline(Node self) {
    return self.parameter("deadline");
  }

  /** How long a client waits after it has seen a new version. */
  protected long expiry(Node self, Lock lock) {
    return lock.duration();
  }

  private static boolean names(OptionalLong holder, long id) {
    return holder.isPresent() && holder.getAsLong() == id;
  }
}
