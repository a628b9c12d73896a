package hustings.verify.explore;

import hustings.model.NodeState;
import hustings.model.network.FaultEvent;
import hustings.model.network.Globals;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.network.World;
import hustings.verify.explore.Images.Arrival;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Renames nodes, and shows that the handlers cannot tell. It never looks inside a state or a
 * message, so it serves programs too. The image of a state is what the other node reaches on the
 * images of the same inputs, and each answer that a search relies on is checked against the answers
 * of all its images. Safe for several threads.
 */
final class Symmetry {
  /** The handlers tell some nodes apart, so nothing that was left out may be. */
  static final class BrokenException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    BrokenException() {
      super(null, null, false, false);
    }
  }

  final Automorphisms group;

  final Images images;

  private final Tables tables;

  /** What faults have been seen to make of a node, and alike of its images. */
  private final Set<List<ActorCell>> faults = ConcurrentHashMap.newKeySet();

  Symmetry(Tables tables, Automorphisms group) {
    this.tables = tables;
    this.group = group;
    images = new Images(tables, group);
    World initial = World.initial(tables.configuration);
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

  /** The first starts are taken in one order only, so the states between them have no images. */
  boolean hasImages(boolean owesStart, Globals globals) {
    return !owesStart || !globals.budget().equals(tables.configuration.conditions().budget());
  }

  /** Takes these for the images of the first, by permutation, if the engines see them so. */
  private void correspond(IntFunction<ActorCell> imageUnder) {
    List<ActorCell> cells = IntStream.range(0, group.size).mapToObj(imageUnder).toList();
    ActorCell first = cells.get(Automorphisms.IDENTITY);
    require(images.learnState(cells));
    require(Arrays.asList(images.of(first)).equals(cells));
    NodeState state = first.value.state();
    OptionalLong leader = state.leader();
    for (int each = 0; each < group.size; each++) {
      NodeState image = cells.get(each).value.state();
      require(
          cells.get(each).term == first.term
              && image.getClass() == state.getClass()
              && image.candidate() == state.candidate()
              && image
                  .leader()
                  .equals(
                      leader.isEmpty()
                          ? leader
                          : OptionalLong.of(images.ofId(leader.getAsLong(), each))));
    }
  }

  /**
   * Checks that a node and its images leave the same on disk, or begin alike.
   *
   * @param worlds the images of the world before the fault, by permutation
   */
  void checkFault(FaultEvent fault, ActorCell before, ActorCell after, IntFunction<World> worlds) {
    if (isTrivial() || faults.contains(List.of(before, after))) {
      return;
    }
    correspond(
        each -> {
          int node = group.node(each, before.slot);
          World world = worlds.apply(each);
          world.apply(
              fault instanceof Join join
                  ? new Join(node, group.link(each, join.link()))
                  : fault instanceof Leave ? new Leave(node) : StormRules.fault(before.live, node));
          return tables.actors.get(node).intern(world.actor(node));
        });
    faults.add(List.of(before, after));
  }

  /** A handler's answer, once its images are known to answer alike. */
  HandlerResult answer(ActorCell cell, int input) {
    HandlerResult answer = tables.answer(cell, input);
    if (answer.checkedBy != this && !isTrivial()) {
      check(cell, images.ofInput(cell.value.node(), input));
    }
    return answer;
  }

  private void check(ActorCell cell, int[] inputs) {
    ActorCell[] cells = images.of(cell);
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
      List<Arrival> arrivals = new ArrayList<>();
      for (int each = 0; each < group.size; each++) {
        arrivals.add(sent(answers.get(each), group.end(each, first.ends[index]), earlier));
      }
      require(images.learnMessage(arrivals));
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
