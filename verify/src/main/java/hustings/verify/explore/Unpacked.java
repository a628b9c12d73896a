package hustings.verify.explore;

import hustings.model.network.Globals;
import hustings.model.network.World;
import java.util.Arrays;

/** One thread's current state, as cells. */
final class Unpacked {
  final ActorCell[] actors;
  final ChannelCell[] channels;
  Cell<Globals> globals;
  long[] packed;
  long hash;
  BitLayout layout;

  private final Tables tables;
  private final ActorCell[][] actorsById;
  private final ChannelCell[][] channelsById;
  private Cell<Globals>[] globalsById;

  /** The ends whose channel has ever changed, ascending. The others need no unpacking. */
  private int[] activeEnds = new int[0];

  private long hashOfIdleEnds;

  /** Starts at the initial state, whose cells all have the number 0. */
  Unpacked(Tables tables, BitLayout layout) {
    this.tables = tables;
    this.layout = layout;
    actors = new ActorCell[tables.nodes];
    channels = new ChannelCell[tables.ends];
    actorsById = new ActorCell[tables.nodes][];
    channelsById = new ChannelCell[tables.ends][];
    globalsById = tables.globalsValues.cells();
    globals = globalsById[0];
    packed = new long[layout.words];
    refresh(layout);
    load(packed, 0);
  }

  /** Catches up with the tables, so that every state stored so far can be loaded. */
  void refresh(BitLayout current) {
    layout = current;
    packed = new long[current.words];
    Arrays.setAll(actorsById, node -> tables.actors.get(node).cells());
    Arrays.setAll(channelsById, end -> tables.channels.get(end).cells());
    globalsById = tables.globalsValues.cells();
    int[] active = new int[tables.ends];
    int count = 0;
    hashOfIdleEnds = 0;
    for (int end = 0; end < tables.ends; end++) {
      channels[end] = channelsById[end][0];
      if (tables.channels.get(end).size() > 1) {
        active[count++] = end;
      } else {
        hashOfIdleEnds ^= channels[end].hash;
      }
    }
    activeEnds = Arrays.copyOf(active, count);
  }

  int[] activeEnds() {
    return activeEnds;
  }

  void load(Visited visited, int name) {
    StateSet set = visited.set(Visited.part(name));
    load(set.page(Visited.index(name)), set.offset(Visited.index(name)));
  }

  private void load(long[] from, int offset) {
    BitLayout fields = layout;
    for (int word = 0; word < packed.length; word++) {
      packed[word] = from[offset + word];
    }
    globals = globalsById[fields.get(from, offset, actors.length + channels.length)];
    long sum = hashOfIdleEnds ^ globals.hash;
    for (int node = 0; node < actors.length; node++) {
      ActorCell cell = actorsById[node][fields.get(from, offset, node)];
      actors[node] = cell;
      sum ^= cell.hash;
    }
    for (int end : activeEnds) {
      ChannelCell cell = channelsById[end][fields.get(from, offset, actors.length + end)];
      channels[end] = cell;
      sum ^= cell.hash;
    }
    hash = sum;
  }

  /** By slot. */
  Cell<?>[] cells() {
    Cell<?>[] cells = new Cell<?>[actors.length + channels.length + 1];
    copyTo(cells);
    return cells;
  }

  void copyTo(Cell<?>[] cells) {
    System.arraycopy(actors, 0, cells, 0, actors.length);
    System.arraycopy(channels, 0, cells, actors.length, channels.length);
    cells[cells.length - 1] = globals;
  }

  World world() {
    return tables.world(cells());
  }
}
