package hustings.verify.explore;

import hustings.model.network.Channel;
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

  private static final ChannelCell[] NOTHING_YET = new ChannelCell[0];

  ChannelCell(Channel channel, int slot, int id) {
    super(channel, slot, id);
    size = channel.size();
    owed = channel.owed();
    stale = channel.stale();
    open = channel.carries();
    oldest = channel.oldest();
  }
}
