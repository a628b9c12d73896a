package hustings.verify.prove;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The histories that nodes are known to send one way round a ring. A history is the order in which
 * abstract messages first cross a link or, if links keep no order, the set of them.
 */
final class Histories {
  private final boolean fifo;
  private final Set<List<Object>> known = new LinkedHashSet<>();

  Histories(boolean fifo) {
    this.fifo = fifo;
  }

  boolean add(List<Object> history) {
    return known.add(history);
  }

  int size() {
    return known.size();
  }

  /** What may arrive after a history: any of it again, and what comes next in one that is sent. */
  Set<Object> next(List<Object> had) {
    Set<Object> next = new LinkedHashSet<>(had);
    for (List<Object> sent : known) {
      if (fifo && sent.size() > had.size() && sent.subList(0, had.size()).equals(had)) {
        next.add(sent.get(had.size()));
      } else if (!fifo && sent.containsAll(had)) {
        next.addAll(sent);
      }
    }
    return next;
  }

  /** A history after one more crossing. A set is kept in the order of its hash codes. */
  List<Object> after(List<Object> history, Object message) {
    if (history.contains(message)) {
      return history;
    }
    int place = history.size();
    while (!fifo && place > 0 && history.get(place - 1).hashCode() >= message.hashCode()) {
      if (history.get(--place).hashCode() == message.hashCode()) {
        throw new UnclosedProofException("two messages have one hash code: " + message);
      }
    }
    List<Object> longer = new ArrayList<>(history);
    longer.add(place, message);
    return longer;
  }
}
