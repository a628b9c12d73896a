package hustings.verify.oracle;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.network.Handlers;
import hustings.model.network.Input;
import hustings.model.network.Send;
import hustings.verify.oracle.Answer.Setting;
import hustings.verify.trace.NodeOutbox;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;

/** An outbox that keeps only the net effect of one input, however it was spelt. */
final class NetEffects implements NodeOutbox {
  private final Node self;
  private final Input input;
  private final List<Send> sends = new ArrayList<>();
  private final Map<String, Setting> before;
  private final Map<String, Setting> set = new TreeMap<>();
  private final Set<String> stopped = new HashSet<>();

  NetEffects(Node self, Map<String, Setting> running, Input input) {
    this.self = self;
    this.input = input;
    before = new HashMap<>(running);
    if (input instanceof Input.Timeout timeout) {
      before.computeIfPresent(timeout.name(), (name, timer) -> timer.periodic() ? timer : null);
      // A periodic timer that has just fired runs for its period, whether or not it is set again.
      Setting again = before.get(timeout.name());
      if (again != null) {
        set.put(timeout.name(), again);
      }
    }
  }

  /** Calls an algorithm's handler for the input, and returns the next state. */
  NodeState call(Algorithm<NodeState, Object> algorithm, NodeState state) {
    return Handlers.call(algorithm, self, state, input, this);
  }

  Answer answer(OptionalLong leader, boolean candidate) {
    stopped.retainAll(before.keySet());
    stopped.removeAll(set.keySet());
    Map<String, Setting> running = new HashMap<>(before);
    running.keySet().removeAll(stopped);
    running.putAll(set);
    return new Answer(
        Answer.onTheWire(sends),
        leader,
        candidate,
        set.isEmpty() ? Map.of() : set,
        Set.copyOf(stopped),
        Map.copyOf(running));
  }

  @Override
  public Node self() {
    return self;
  }

  @Override
  public void send(int port, Object message) {
    if (self.isUp(port)) {
      sends.add(new Send(port, message));
    }
  }

  @Override
  public void set(String timer, long delay) {
    set.put(timer, new Setting(delay, false));
  }

  @Override
  public void setPeriodic(String timer, long period) {
    set.put(timer, new Setting(period, true));
  }

  @Override
  public void cancel(String timer) {
    set.remove(timer);
    stopped.add(timer);
  }
}
