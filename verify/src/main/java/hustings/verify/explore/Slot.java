package hustings.verify.explore;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Numbers the distinct values of one part of the global state. */
final class Slot<T, C extends Cell<T>> {
  interface Maker<T, C> {
    C make(T value, int id);
  }

  private final Map<T, C> byValue = new HashMap<>();
  private final Maker<T, C> maker;
  private C[] byId;

  Slot(C[] room, Maker<T, C> maker) {
    this.maker = maker;
    byId = room;
  }

  synchronized C intern(T value) {
    return byValue.computeIfAbsent(
        value,
        fresh -> {
          int id = byValue.size();
          if (id == byId.length) {
            byId = Arrays.copyOf(byId, 2 * id);
          }
          byId[id] = maker.make(fresh, id);
          return byId[id];
        });
  }

  synchronized int size() {
    return byValue.size();
  }

  /** The cells so far, by number, followed by unused room. */
  synchronized C[] cells() {
    return byId;
  }
}
