package hustings.verify.objects;

import hustings.model.NodeState;
import hustings.model.Spec;
import java.lang.reflect.Field;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import org.jspecify.annotations.Nullable;

/**
 * One node of an election whose objects change in place and cannot be copied. To return to a state,
 * Hustings makes a new node and gives it the same inputs again. So a subclass needs a constructor
 * with no parameters, and the same inputs must always have the same effects.
 *
 * <p>Each handler, and each task of an executor, is one atomic step.
 *
 * @param <M> its messages, which are copied as a network would copy them
 */
public abstract class MutableNode<M> implements NodeState {
  /** What the election assumes and promises. */
  public abstract Spec spec();

  /** Prepares a new or restarted node, where field initializers will not do. */
  protected void setup() {}

  /** The node starts an election by itself. */
  protected abstract void onStart();

  protected abstract void onMessage(M message, long sender);

  /** The link to a neighbour has failed, or the neighbour has crashed. */
  protected void onLinkDown(long peer) {}

  /** The link to a neighbour has formed, or the neighbour has recovered. */
  protected void onLinkUp(long peer) {}

  /** A synchronous round ends. */
  protected void onRound() {}

  /** Whether the node counts towards a quorum. */
  protected boolean votes() {
    return true;
  }

  /** Whether the node may lead a quorum. */
  protected boolean stands() {
    return true;
  }

  /**
   * What stands for a field in the node's state. Histories are merged if they end in equal states,
   * and the state is every field of every object that the node and its waiting tasks refer to.
   * Return null for a log or a counter, or a key for an object. That is trusted to keep all that
   * decides what the node will do, and is only spot-checked.
   */
  protected @Nullable Object stateOf(Field field, @Nullable Object value) {
    return value;
  }

  protected final long id() {
    return NodeHost.current().id();
  }

  /** The neighbours' ids, by port. */
  protected final List<Long> peers() {
    return NodeHost.current().ids("peers");
  }

  /** All ids, ascending. */
  protected final List<Long> members() {
    return NodeHost.current().ids("members");
  }

  /** On a ring, the id of the node before. */
  protected final long predecessor() {
    return peers().get(0);
  }

  /** On a ring, the id of the next node. */
  protected final long successor() {
    return peers().get(1);
  }

  /** A parameter that the spec declares. */
  protected final long parameter(String name) {
    return NodeHost.current().parameter(name);
  }

  protected final void send(long peer, M message) {
    NodeHost.current().send("to", peer, message);
  }

  /** Sends on every port. */
  protected final void broadcast(M message) {
    for (int port = 0; port < peers().size(); port++) {
      NodeHost.current().send("port", port, message);
    }
  }

  /** Replaces what is on disk, which is all that a restart keeps. Null erases it. */
  protected final void store(@Nullable Object value) {
    NodeHost.current().store(value);
  }

  /** A copy of what is on disk. */
  protected final <T> Optional<T> stored(Class<T> type) {
    return Optional.ofNullable(type.cast(NodeHost.current().stored()));
  }

  /**
   * An executor with one thread. Each task is a timer, in milliseconds, so other inputs may come
   * before it even if it has no delay.
   */
  protected final ScheduledExecutorService executor() {
    return NodeHost.current().executor;
  }

  /** Gives {@link #executor} a task whose delay is drawn at random, ends included. */
  protected final ScheduledFuture<?> schedule(Runnable task, long minMillis, long maxMillis) {
    return NodeHost.current().executor.schedule(task, minMillis, maxMillis);
  }

  /** A check tries every value of a draw from up to 16, and only samples of a wider one. */
  protected final Random random() {
    return SuppliedRandom.current();
  }

  /** The time of a run or a campaign. A check has none, so reading it there is {@code broken}. */
  protected final Clock clock() {
    return SuppliedCalls.systemUTC();
  }
}
