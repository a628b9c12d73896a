package hustings.verify.explore;

import hustings.model.network.Actor;
import hustings.model.network.Channel;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each permutation of the nodes makes of each part of a state. The images of an algorithm's
 * own states and messages are those that {@link Symmetry} has seen. Safe for several threads.
 */
final class Images {
  /**
   * A cell's images, by permutation.
   *
   * @param ranks follow from their values alone, and not from the order in which threads met them
   */
  @SuppressWarnings("ArrayRecordComponent") // For inner loops; rows are never compared.
  record Row(Images by, Cell<?>[] cells, long[] ranks) {}

  /** An input's number at a node. */
  record Arrival(int node, int input) {}

  private final Tables tables;
  private final Configuration configuration;
  private final Automorphisms group;

  /** Each stands for an actor's view and state, which are all that a handler sees of it. */
  private final Orbits<Cell<Actor>> states;

  private final Slot<Actor, Cell<Actor>> bare = Tables.plainSlot(0);
  private final Orbits<Arrival> messages;

  Images(Tables tables, Automorphisms group) {
    this.tables = tables;
    this.group = group;
    configuration = tables.configuration;
    states = new Orbits<>(group);
    messages = new Orbits<>(group);
  }

  /** Learns the images of a node's state, by permutation. False if it is known to have others. */
  synchronized boolean learnState(List<ActorCell> images) {
    return states.learn(images.stream().map(cell -> bare(cell.value)).toList());
  }

  /** The same for a message. */
  synchronized boolean learnMessage(List<Arrival> images) {
    return messages.learn(images);
  }

  private Cell<Actor> bare(Actor actor) {
    return bare.intern(
        new Actor(
            actor.self(),
            actor.state(),
            Actor.Life.LIVE,
            Actor.Starting.CANNOT,
            false,
            false,
            false,
            false,
            List.of()));
  }

  Row row(Cell<?> cell) {
    Row known = cell.images;
    return known != null && known.by == this ? known : fill(cell);
  }

  /** A node's images, by permutation. */
  ActorCell[] of(ActorCell cell) {
    return (ActorCell[]) row(cell).cells;
  }

  @SuppressWarnings("unchecked") // A cell's images are of its own kind.
  <C extends Cell<?>> C of(C cell, int permutation) {
    return (C) row(cell).cells[permutation];
  }

  /** The image of a whole state, by slot. */
  Cell<?>[] of(Cell<?>[] state, int permutation) {
    Cell<?>[] image = new Cell<?>[state.length];
    for (Cell<?> cell : state) {
      Cell<?> moved = row(cell).cells[permutation];
      image[moved.slot] = moved;
    }
    return image;
  }

  /** The numbers of the images of an input at a node, by permutation. */
  synchronized int[] ofInput(int node, int input) {
    Input value = tables.input(node, input);
    if (value instanceof Input.Receive) {
      return known(messages.images(new Arrival(node, input))).stream()
          .mapToInt(Arrival::input)
          .toArray();
    }
    return IntStream.range(0, group.size)
        .map(
            each ->
                tables.number(
                    group.node(each, node),
                    value instanceof Input.Notice notice
                        ? new Input.Notice(
                            tables.port(
                                group.end(each, configuration.topology().end(node, notice.port()))),
                            notice.up())
                        : value))
        .toArray();
  }

  /** The image of a label of {@link Tables#label}. */
  int ofLabel(int label, int permutation) {
    if (label < 0 || permutation == Automorphisms.IDENTITY) {
      return label;
    }
    int node = label % tables.nodes;
    return tables.label(
        group.node(permutation, node), ofInput(node, label / tables.nodes)[permutation]);
  }

  long ofId(long id, int permutation) {
    int node = configuration.nodeWithId(id);
    return node < 0 ? id : configuration.id(group.node(permutation, node));
  }

  private synchronized Row fill(Cell<?> cell) {
    Cell<?>[] cells =
        cell instanceof ActorCell ? new ActorCell[group.size] : new Cell<?>[group.size];
    if (cell.value instanceof Actor actor) {
      List<Actor> images = bareImages(actor);
      Arrays.setAll(cells, each -> like(actor, images.get(each)));
    } else if (cell.value instanceof Channel channel) {
      fill(cells, channel, cell.slot - tables.nodes);
    } else {
      Arrays.setAll(
          cells, each -> tables.globalsValues.intern(renamed((Globals) cell.value, each)));
    }
    Row row = new Row(this, cells, Arrays.stream(cells).mapToLong(Images::rank).toArray());
    cell.images = row;
    return row;
  }

  private static long rank(Cell<?> cell) {
    if (cell.rank == 0) {
      cell.rank = Contents.mix(Contents.mix(Contents.hash(cell.value)) + cell.slot);
    }
    return cell.rank;
  }

  private List<Actor> bareImages(Actor actor) {
    // No handler has a say in what is left of a node with nothing on disk.
    return !actor.isLive() && actor.disk() == null
        ? IntStream.range(0, group.size)
            .mapToObj(
                each -> actor.with(configuration.view(group.node(each, actor.node()), List.of())))
            .toList()
        : known(states.images(bare(actor))).stream().map(image -> image.value).toList();
  }

  private ActorCell like(Actor actor, Actor image) {
    return tables
        .actors
        .get(image.node())
        .intern(actor.with(image.self()).with(image.state(), actor.starting()));
  }

  private void fill(Cell<?>[] cells, Channel channel, int end) {
    int node = tables.nodeAtEnd[end];
    Map<Input, int[]> items = new HashMap<>();
    channel
        .items()
        .forEach(
            item ->
                items.computeIfAbsent(item, unused -> ofInput(node, tables.number(node, item))));
    boolean fifo = configuration.conditions().fifo();
    Arrays.setAll(
        cells,
        each ->
            tables
                .channels
                .get(group.end(each, end))
                .intern(
                    channel.renamed(
                        item -> tables.input(group.node(each, node), known(items.get(item))[each]),
                        fifo)));
  }

  private Globals renamed(Globals globals, int permutation) {
    IntUnaryOperator node = old -> group.node(permutation, old);
    Globals.Phase phase = globals.phase();
    return new Globals(
        globals.budget(),
        globals.turn(),
        globals.elected().stream().map(id -> ofId(id, permutation)).sorted().toList(),
        globals.led().stream()
            .map(lead -> new Globals.Lead(lead.term(), node.applyAsInt(lead.node())))
            .toList(),
        globals.cuts().stream().map(cut -> cut.renamed(node)).toList(),
        new Globals.Phase(
            phase.storm(),
            phase.lateFor(),
            phase.leftOut().stream().map(node::applyAsInt).sorted().toList()));
  }

  /** Each state and message comes of an answer that was checked, unless a handler gives two. */
  private static <T> T known(@Nullable T images) {
    if (images == null) {
      throw new Symmetry.BrokenException();
    }
    return images;
  }
}
