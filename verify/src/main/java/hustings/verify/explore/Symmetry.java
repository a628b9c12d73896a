package hustings.verify.explore;

import hustings.model.NodeState;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Globals;
import hustings.model.network.Input;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Renames nodes, and shows that the handlers cannot tell. It never looks inside a state or a
 * message, so it serves programs too. The image of a state is what the other node reaches on the
 * images of the same inputs, and each answer that a search relies on is checked against the answers
 * of all its images.
 */
final class Symmetry {
  /** The handlers tell some nodes apart, so nothing that was left out may be. */
  static final class BrokenException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BrokenException() {
      super(null, null, false, false);
    }
  }

  /** An input's number at a node. */
  private record Arrival(int node, int input) {}

  final Automorphisms group;

  private final Tables tables;
  private final Configuration configuration;

  /** Each stands for an actor's view and state, which are all that a handler sees of it. */
  private final Orbits<Cell<Actor>> states;

  private final Slot<Actor, Cell<Actor>> bare = Tables.plainSlot(0);
  private final Orbits<Arrival> messages;
  private final Map<Cell<Globals>, List<Cell<Globals>>> globalsImages = new HashMap<>();

  /** By node and number, filled on first use. */
  private final ActorCell[][] @Nullable [] actorImages;

  Symmetry(Tables tables, Automorphisms group) {
    this.tables = tables;
    this.group = group;
    configuration = tables.configuration;
    states = new Orbits<>(group);
    messages = new Orbits<>(group);
    actorImages = new ActorCell[tables.nodes][0][];
    World initial = World.initial(configuration);
    for (int node = 0; node < tables.nodes; node++) {
      int original = node;
      correspond(
          each -> {
            int image = group.node(each, original);
            return tables.actors.get(image).intern(initial.actor(image));
          });
    }
  }

  boolean isTrivial() {
    return group.size == 1;
  }

  /** Takes these for the images of the first, by permutation, if the engines see them so. */
  void correspond(IntFunction<ActorCell> imageUnder) {
    List<ActorCell> cells = IntStream.range(0, group.size).mapToObj(imageUnder).toList();
    ActorCell first = cells.get(Automorphisms.IDENTITY);
    require(states.learn(cells.stream().map(this::bare).toList()));
    require(Arrays.asList(images(first)).equals(cells));
    NodeState state = first.value.state();
    for (int each = 0; each < group.size; each++) {
      NodeState image = cells.get(each).value.state();
      require(
          cells.get(each).term == first.term
              && image.candidate() == state.candidate()
              && image.leader().equals(renamed(state.leader(), each)));
    }
  }

  private Cell<Actor> bare(ActorCell cell) {
    Actor actor = cell.value;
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

  private OptionalLong renamed(OptionalLong id, int permutation) {
    return id.isPresent() ? OptionalLong.of(renamed(id.getAsLong(), permutation)) : id;
  }

  private long renamed(long id, int permutation) {
    int node = configuration.nodeWithId(id);
    return node < 0 ? id : configuration.id(group.node(permutation, node));
  }

  /** A node's images, by permutation. */
  ActorCell[] images(ActorCell cell) {
    int node = cell.value.node();
    if (cell.id >= actorImages[node].length) {
      actorImages[node] = Arrays.copyOf(actorImages[node], 2 * cell.id + 2);
    }
    ActorCell[] known = actorImages[node][cell.id];
    if (known == null) {
      Actor actor = cell.value;
      known =
          Objects.requireNonNull(states.images(bare(cell))).stream()
              .map(
                  image ->
                      tables
                          .actors
                          .get(image.value.node())
                          .intern(
                              new Actor(
                                  image.value.self(),
                                  image.value.state(),
                                  actor.life(),
                                  actor.starting(),
                                  actor.engaged(),
                                  actor.stood(),
                                  actor.inherited(),
                                  actor.early(),
                                  actor.timers())))
              .toArray(ActorCell[]::new);
      actorImages[node][cell.id] = known;
    }
    return known;
  }

  /** The images of an input's number at a node; null for a message that no checked answer sent. */
  int @Nullable [] images(int node, int input) {
    Input value = tables.input(node, input);
    if (value instanceof Input.Receive) {
      List<Arrival> known = messages.images(new Arrival(node, input));
      return known == null ? null : known.stream().mapToInt(Arrival::input).toArray();
    }
    return IntStream.range(0, group.size)
        .map(each -> tables.number(group.node(each, node), value))
        .toArray();
  }

  /** The images of the storm's record of who has led. */
  List<Cell<Globals>> images(Cell<Globals> cell) {
    return globalsImages.computeIfAbsent(
        cell,
        key ->
            IntStream.range(0, group.size)
                .mapToObj(each -> tables.globalsValues.intern(renamed(key.value, each)))
                .toList());
  }

  private Globals renamed(Globals globals, int permutation) {
    return new Globals(
        globals.budget(),
        globals.turn(),
        globals.elected().stream().map(id -> renamed(id, permutation)).sorted().toList(),
        globals.led().stream()
            .map(lead -> new Globals.Lead(lead.term(), group.node(permutation, lead.node())))
            .toList(),
        globals.cuts(),
        globals.phase());
  }

  /** A handler's answer, once its images are known to answer alike. */
  HandlerResult answer(ActorCell cell, int input) {
    HandlerResult answer = tables.answer(cell, input);
    if (answer.checkedBy != this && !isTrivial()) {
      check(cell, Objects.requireNonNull(images(cell.value.node(), input)));
    }
    return answer;
  }

  /**
   * Checks every answer in the tables, for a search that did not ask through {@link #answer}. Each
   * state and message came from an earlier answer, so its images become known in some pass.
   */
  void checkTables() {
    for (boolean progress = true, waiting = true; waiting; ) {
      require(progress);
      progress = false;
      waiting = false;
      for (Slot<Actor, ActorCell> slot : tables.actors) {
        for (ActorCell cell : Arrays.copyOf(slot.cells(), slot.size())) {
          for (int input = 0; input < cell.answers.length; input++) {
            HandlerResult answer = cell.answers[input];
            if (answer != null && answer.checkedBy != this) {
              int[] inputs = images(cell.value.node(), input);
              if (inputs != null && states.images(bare(cell)) != null) {
                check(cell, inputs);
                progress = true;
              } else {
                waiting = true;
              }
            }
          }
        }
      }
    }
  }

  private void check(ActorCell cell, int[] inputs) {
    ActorCell[] cells = images(cell);
    List<HandlerResult> firsts =
        IntStream.range(0, group.size)
            .mapToObj(each -> tables.answer(cells[each], inputs[each]))
            .toList();
    for (List<HandlerResult> outcome = firsts; !outcome.isEmpty(); ) {
      require(outcome.size() == group.size);
      checkAlike(outcome);
      List<HandlerResult> others = new ArrayList<>();
      for (HandlerResult answer : outcome) {
        if (answer.other != null) {
          others.add(answer.other);
        }
      }
      outcome = others;
    }
    firsts.forEach(answer -> answer.checkedBy = this);
  }

  private void checkAlike(List<HandlerResult> answers) {
    HandlerResult first = answers.get(Automorphisms.IDENTITY);
    for (HandlerResult answer : answers) {
      require(
          answer.ends.length == first.ends.length
              && (answer.violation == null) == (first.violation == null));
    }
    correspond(each -> answers.get(each).next);
    for (int index = 0, earlier = 0; index < first.ends.length; index++) {
      earlier = index > 0 && first.ends[index] == first.ends[index - 1] ? earlier + 1 : 0;
      List<Arrival> images = new ArrayList<>();
      for (int each = 0; each < group.size; each++) {
        images.add(sent(answers.get(each), group.end(each, first.ends[index]), earlier));
      }
      require(messages.learn(images));
    }
  }

  /** What an answer sends to an end after so many earlier messages to it. */
  private Arrival sent(HandlerResult answer, int end, int earlier) {
    for (int index = 0, skip = earlier; index < answer.ends.length; index++) {
      if (answer.ends[index] == end && skip-- == 0) {
        return new Arrival(tables.nodeAtEnd[end], answer.inputs[index]);
      }
    }
    throw new BrokenException();
  }

  private static void require(boolean alike) {
    if (!alike) {
      throw new BrokenException();
    }
  }
}
