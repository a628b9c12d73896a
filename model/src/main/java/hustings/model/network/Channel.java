package hustings.model.network;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What is in flight towards one port, oldest first. Link notices queue with the messages and
 * nothing overtakes them. On an unordered link the messages between notices are kept sorted, so
 * that equal contents are equal channels.
 *
 * @param open whether the link really is up, whatever its ends have been told so far
 * @param due under rounds, how many items are to arrive in the current round
 * @param ages the ticks that each item has been in flight, up to the last for which that is not 0
 * @param stale how many of the first items were sent on a lossy link. They are a sorted set, need
 *     never arrive, and stay when they do
 * @param cuts how many cuts stop this direction of the link
 */
public record Channel(
    List<Input> items, boolean open, int due, List<Long> ages, int stale, int cuts) {
  static final Channel OPEN = new Channel(List.of(), true, 0);
  static final Channel CLOSED = new Channel(List.of(), false, 0);

  public Channel(List<Input> items, boolean open, int due) {
    this(items, open, due, List.of(), 0, 0);
  }

  public int size() {
    return items.size();
  }

  /** How many items must arrive. */
  public int owed() {
    return items.size() - stale;
  }

  /** Whether a message that is sent now gets in. */
  public boolean carries() {
    return open && cuts == 0;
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
      older.add(position < stale ? 0 : age(position) + ticks);
    }
    return owed() == 0 ? this : new Channel(items, open, due, older, stale, cuts);
  }

  /** The channel after a message is sent into it. A link that is down or cut loses it. */
  public Channel posted(Input.Receive message, boolean fifo) {
    return carries()
        ? inserted(
            fifo ? size() : place(message, Math.max(due, afterLastNotice()), size()), message, 0)
        : this;
  }

  /** The same, on a link that is lossy for now. */
  public Channel pooled(Input.Receive message) {
    if (!carries() || items.subList(0, stale).contains(message)) {
      return this;
    }
    Channel longer = inserted(place(message, 0, stale), message, 0);
    return new Channel(longer.items, open, due, longer.ages, stale + 1, cuts);
  }

  private int place(Input.Receive message, int from, int to) {
    int low = from;
    int high = to;
    String text = low < high ? message.toString() : "";
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (items.get(middle).toString().compareTo(text) <= 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /**
   * Whether the item at a position may arrive next. Of equal messages, only the first is offered.
   */
  public boolean canDeliver(int position, boolean fifo) {
    if (position <= stale) {
      return position >= 0 && position < size();
    }
    return !fifo && isFirstOfItsKind(position) && nextNotice(stale) > position;
  }

  /** The channel after the item at a position arrives or is lost. */
  public Channel without(int position) {
    if (position < stale) {
      return this;
    } else if (size() == 1 && cuts == 0) {
      return open ? OPEN : CLOSED;
    }
    return removed(position);
  }

  private Channel removed(int position) {
    List<Input> rest = new ArrayList<>(items);
    rest.remove(position);
    List<Long> others = ages;
    if (position < ages.size()) {
      others = new ArrayList<>(ages);
      others.remove(position);
      trim(others);
    }
    return new Channel(
        rest,
        open,
        position < due ? due - 1 : due,
        others,
        position < stale ? stale - 1 : stale,
        cuts);
  }

  /**
   * Whether there is a message at a position, which must arrive and differs from the one before it.
   */
  boolean isFirstOfItsKind(int position) {
    return position >= stale
        && position < size()
        && items.get(position) instanceof Input.Receive
        && (position == stale || !items.get(position).equals(items.get(position - 1)));
  }

  boolean canDuplicate(int position, int to, boolean fifo) {
    return isFirstOfItsKind(position)
        && to > position
        && to <= (fifo ? nextNotice(position) : position + 1);
  }

  Channel inserted(int position, Input item, long age) {
    if (items.isEmpty()) {
      return new Channel(List.of(item), open, due, ages, stale, cuts);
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
    return new Channel(more, open, due, all, stale, cuts);
  }

  /** The channel after the link goes down or comes up, with the notice behind what is in flight. */
  Channel told(Input.Notice notice) {
    return inserted(size(), notice, 0).with(notice.up(), cuts);
  }

  Channel with(boolean up, int cutsNow) {
    return new Channel(items, up, due, ages, stale, cutsNow);
  }

  Channel withoutMessages() {
    Channel rest = this;
    for (int position = size() - 1; position >= 0; position--) {
      rest = items.get(position) instanceof Input.Notice ? rest : rest.removed(position);
    }
    return rest;
  }

  /**
   * The channel to a node that has gone. What a lossy link holds may still reach it if it comes
   * back.
   */
  Channel closed() {
    return new Channel(new ArrayList<>(items.subList(0, stale)), false, 0, List.of(), stale, cuts);
  }

  Channel withoutStale() {
    Channel rest = this;
    while (rest.stale > 0) {
      rest = rest.removed(0);
    }
    return rest;
  }

  Channel allDue() {
    return items.isEmpty() ? this : new Channel(items, open, size(), ages, stale, cuts);
  }

  /** The channel as it would be had other items been sent, one for each. */
  public Channel renamed(UnaryOperator<Input> renaming, boolean fifo) {
    Channel image = new Channel(new ArrayList<>(), open, due, new ArrayList<>(), stale, cuts);
    for (int position = 0; position < size(); position++) {
      Input item = renaming.apply(items.get(position));
      int first = position < stale ? 0 : fifo ? position : image.afterLastNotice();
      int place =
          item instanceof Input.Receive message ? image.place(message, first, position) : position;
      image.items.add(place, item);
      image.ages.add(place, age(position));
    }
    trim(image.ages);
    return image;
  }

  private static void trim(List<Long> ages) {
    while (!ages.isEmpty() && ages.get(ages.size() - 1) == 0) {
      ages.remove(ages.size() - 1);
    }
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
    while (position > stale && items.get(position - 1) instanceof Input.Receive) {
      position--;
    }
    return position;
  }
}
