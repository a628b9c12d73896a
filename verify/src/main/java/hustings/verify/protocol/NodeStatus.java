package hustings.verify.protocol;

import hustings.model.network.Input;
import hustings.verify.protocol.Effect.CancelTimer;
import hustings.verify.protocol.Effect.SetTimer;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;

/**
 * What a node's inputs and replies so far say of it.
 *
 * @param down the ports whose links it knows to be down
 * @param timers those that are running, by name
 */
public record NodeStatus(
    OptionalLong leader,
    boolean candidate,
    long term,
    Set<Integer> down,
    Map<String, SetTimer> timers) {
  /** A node that has yet to reply to {@code init}. */
  public static NodeStatus fresh(Collection<Integer> down) {
    return new NodeStatus(OptionalLong.empty(), false, 0, Set.copyOf(down), Map.of());
  }

  /** Once an input has arrived. A timer that fires goes on running only if it is periodic. */
  public NodeStatus after(Input input) {
    if (input instanceof Input.Notice notice) {
      Set<Integer> ports = new HashSet<>(down);
      boolean unused = notice.up() ? ports.remove(notice.port()) : ports.add(notice.port());
      return new NodeStatus(leader, candidate, term, Set.copyOf(ports), timers);
    } else if (input instanceof Input.Timeout timeout) {
      Map<String, SetTimer> running = new HashMap<>(timers);
      running.computeIfPresent(timeout.name(), (name, timer) -> timer.periodic() ? timer : null);
      return new NodeStatus(leader, candidate, term, down, Map.copyOf(running));
    }
    return this;
  }

  public NodeStatus after(Reply reply) {
    Map<String, SetTimer> running = new HashMap<>(timers);
    for (Effect effect : reply.effects()) {
      if (effect instanceof SetTimer timer) {
        running.put(timer.name(), timer);
      } else if (effect instanceof CancelTimer timer) {
        running.remove(timer.name());
      }
    }
    return new NodeStatus(
        Objects.requireNonNullElse(reply.leader(), leader),
        Objects.requireNonNullElse(reply.candidate(), candidate),
        Objects.requireNonNullElse(reply.term(), term),
        down,
        Map.copyOf(running));
  }

  /** Keeps only what decides which inputs may come next. */
  public NodeStatus withoutDelays() {
    Map<String, SetTimer> running = new HashMap<>(timers);
    running.replaceAll((name, timer) -> new SetTimer(name, 0, timer.periodic()));
    return new NodeStatus(leader, candidate, term, down, Map.copyOf(running));
  }
}
