package hustings.verify.explore;

import hustings.model.network.Channel;
import hustings.model.network.Input;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The contents of a channel, with what they become on a delivery or a send. */
final class ChannelCell extends Cell<Channel> {
  /** One item that may arrive next, and a link to another. */
  record Delivery(int position, int input, ChannelCell rest, @Nullable Delivery other) {}

  final int size;
  final int owed;
  final int stale;
  final boolean open;
  final long oldest;

  /** Filled on first use. A reader that races a writer just misses. */
  @Nullable Delivery deliveries;

  /** By input number, filled likewise. */
  @Nullable ChannelCell[] posted = NOTHING_YET;

  private int repeats = -1;

  private static final ChannelCell[] NOTHING_YET = new ChannelCell[0];

  ChannelCell(Channel channel, int slot, int id) {
    super(channel, slot, id);
    size = channel.size();
    owed = channel.owed();
    stale = channel.stale();
    open = channel.carries();
    oldest = channel.oldest();
  }

  /** How many items equal the one before them. On an unordered link, copies lie side by side. */
  int repeats() {
    if (repeats < 0) {
      List<Input> items = value.items();
      repeats =
          (int)
              IntStream.range(1, size)
                  .filter(at -> items.get(at).equals(items.get(at - 1)))
                  .count();
    }
    return repeats;
  }
}
