package hustings.verify.objects;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.verify.protocol.Effect;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * A node's waiting tasks, each of them a timer. Timers that are due together or fire early may come
 * in any order, but one thread runs a task only after those that it had earlier with no longer a
 * delay.
 */
final class TaskQueue {
  private final Map<String, SuppliedTask<?>> waiting = new TreeMap<>();
  private final Map<String, Effect> changes = new TreeMap<>();

  Map<String, SuppliedTask<?>> waiting() {
    return waiting;
  }

  /** Adds a task. Names come round again, or no heartbeat would close into a cycle. */
  void add(SuppliedTask<?> task, String stem, long min, long max) {
    String name = stem;
    for (int count = 2; waiting.containsKey(name); count++) {
      name = stem + "#" + count;
    }
    task.name = name;
    task.longest = max;
    task.after.clear();
    for (SuppliedTask<?> earlier : waiting.values()) {
      if (task.owner.isOrdered() && earlier.owner.equals(task.owner) && earlier.longest <= min) {
        task.after.add(earlier.name);
      }
    }
    waiting.put(name, task);
    changes.put(name, new Effect.SetTimer(name, min, max, task.period > 0 && task.period == min));
  }

  void remove(SuppliedTask<?> task) {
    if (waiting.remove(task.name, task)) {
      waiting.values().forEach(later -> later.after.remove(task.name));
      changes.put(task.name, new Effect.CancelTimer(task.name));
    }
  }

  /** Runs a task whose timer has fired, after any that must come before it. */
  void fire(String name) {
    run(name, true);
  }

  private void run(String name, boolean fired) {
    SuppliedTask<?> task = Objects.requireNonNull(waiting.get(name));
    while (!task.after.isEmpty() && !task.isDone()) {
      run(task.after.first(), false);
    }
    if (!task.isDone()) {
      remove(task);
      if (fired && !task.isPeriodic()) {
        changes.remove(name);
      }
      task.run();
      if (!task.isDone()) {
        add(task, name.replaceFirst("#\\d+$", ""), task.period, task.period);
      }
    }
  }

  List<SuppliedTask<?>> of(SuppliedExecutor owner) {
    return waiting.values().stream().filter(task -> task.owner.equals(owner)).toList();
  }

  void moveChangesTo(ObjectNode reply) {
    changes.values().forEach(change -> change.addTo(reply));
    changes.clear();
  }
}
