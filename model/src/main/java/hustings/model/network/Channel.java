package hustings.model.network;

import java.util.ArrayList;
import java.util.List;

/**
 * What is in flight towards one port, oldest first. Link notices queue with the messages and
 * nothing overtakes them. On an unordered link the messages between notices are kept sorted, so
 * that equal contents are equal channels.
 *
 * @param open whether the link really is up, whatever its ends have been told so far
 * @param due under rounds, how many items are to arrive in the current round
 * @param ages the ticks that each item has been in flight, up to the last for which that is not 0
 */
public record Channel(List<Input> items, boolean open, int due, List<Long> ages) {
  static final Channel OPEN = new Channel(List.of(), true, 0);
  static final Channel CLOSED = new Channel(List.of(), false, 0);

  public Channel(List<Input> items, boolean open, int due) {
    this(items, open, due, List.of());
  }

  public long age(int position) {
    return position < ages.size() ? ages.get(position) : 0;
  }

  /** The greatest age. */
  public long oldest() {
    long oldest = 0;
    for (int position = 0; position < ages.size(); position++) {
      oldest = Math.max(oldest, ages.get(position));
    }
    return oldest;
  }

  /** The channel after some ticks. */
  public Channel elapsed(long ticks) {
    List<Long> older = new ArrayList<>();
    for (int position = 0; position < size(); position++) {
      older.add(age(position) + ticks);
    }
    return items.isEmpty() ? this : new Channel(items, open, due, older);
  }

  public int size() {
    return items.size();
  }

  /** The channel after a message is sent into it. A link that is down loses it. */
  public Channel posted(Input.Receive message, boolean fifo) {
    if (!open) {
      return this;
    }
    int low = fifo ? size() : Math.max(due, afterLastNotice());
    int high = size();
    if (low < high) {
      String text = message.toString();
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (items.get(middle).toString().compareTo(text) <= 0) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
    }
    return inserted(low, message, 0);
  }

  /**
   * Whether the item at a position may arrive next. Of equal messages, only the first is offered.
   */
  public boolean canDeliver(int position, boolean fifo) {
    if (position == 0) {
      return size() > 0;
    }
    return !fifo && isFirstOfItsKind(position) && nextNotice(0) > position;
  }

  /** The channel after the item at a position arrives or is lost. */
  public Channel without(int position) {
    if (size() == 1) {
      return open ? OPEN : CLOSED;
    }
    List<Input> rest = new ArrayList<>(items);
    rest.remove(position);
    List<Long> others = ages;
    if (position < ages.size()) {
      others = new ArrayList<>(ages);
      others.remove(position);
      while (!others.isEmpty() && others.get(others.size() - 1) == 0) {
        others.remove(others.size() - 1);
      }
    }
    return new Channel(rest, open, position < due ? due - 1 : due, others);
  }

  /** Whether there is a message at a position that differs from the one before it. */
  boolean isFirstOfItsKind(int position) {
    return position >= 0
        && position < size()
        && items.get(position) instanceof Input.Receive
        && (position == 0 || !items.get(position).equals(items.get(position - 1)));
  }

  boolean canDuplicate(int position, int to, boolean fifo) {
    return isFirstOfItsKind(position)
        && to > position
        && to <= (fifo ? nextNotice(position) : position + 1);
  }

  Channel inserted(int position, Input item, long age) {
    if (items.isEmpty()) {
      return new Channel(List.of(item), open, due);
    }
    List<Input> more = new ArrayList<>(size() + 1);
    more.addAll(items);
    more.add(position, item);
    List<Long> all = ages;
    if (position < ages.size() || age > 0) {
      all = new ArrayList<>(ages);
      while (all.size() < position) {
        all.add(0L);
      }
      all.add(position, age);
    }
    return new Channel(more, open, due, all);
  }

  /** The channel after the link goes down or comes up, with the notice behind what is in flight. */
  Channel told(Input.Notice notice) {
    return new Channel(inserted(size(), notice, 0).items, notice.up(), due, ages);
  }

  Channel withoutMessages() {
    Channel rest = this;
    for (int position = size() - 1; position >= 0; position--) {
      rest = items.get(position) instanceof Input.Notice ? rest : rest.without(position);
    }
    return rest;
  }

  Channel allDue() {
    return items.isEmpty() ? this : new Channel(items, open, size(), ages);
  }

  private int nextNotice(int from) {
    int position = from;
    while (position < size() && items.get(position) instanceof Input.Receive) {
      position++;
    }
    return position;
  }

  private int afterLastNotice() {
    int position = size();
    while (position > 0 && items.get(position - 1) instanceof Input.Receive) {
      position--;
    }
    return position;
  }
}
