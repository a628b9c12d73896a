package hustings.verify.request;

import hustings.model.Fault;
import hustings.model.NodeState;
import hustings.model.network.Actor;
import hustings.model.network.Chance;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.Handlers;
import hustings.model.network.Input;
import hustings.model.network.NodeView;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Shows that handlers cannot tell two numberings of a complete network apart, although their ports
 * then lead to the ids in another order. Each node is given every input that it could have, in
 * every state that those lead to, and the node with its id must answer alike, to the same ids. The
 * runs of one are then the runs of the other.
 */
final class HandlerComparison {
  private final Configuration first;
  private final Configuration second;
  private final boolean structural;

  /** For each node of the first, its states, and the messages that may be sent to it. */
  private final List<Set<Actor>> states = new ArrayList<>();

  private final List<Set<Input>> messages = new ArrayList<>();
  private final Set<List<Object>> compared = new HashSet<>();
  private long callsLeft;

  private HandlerComparison(Configuration first, Configuration second, long mostCalls) {
    // Early timers keep no time, so that a node has the fewest states.
    this.first = first.with(first.conditions().withEarlyTimeouts());
    this.second = second.with(second.conditions().withEarlyTimeouts());
    structural = first.conditions().budget().isStructural();
    callsLeft = mostCalls;
  }

  /** False also if so many calls do not show it. */
  static boolean alike(Configuration first, Configuration second, long mostCalls) {
    return new HandlerComparison(first, second, mostCalls).compare();
  }

  private boolean compare() {
    for (int node = 0; node < first.nodes(); node++) {
      states.add(new LinkedHashSet<>());
      messages.add(new LinkedHashSet<>());
      if (!begin(node, view -> Handlers.callInitial(first.algorithm(), view))) {
        return false;
      }
    }
    for (int before = -1; before < compared.size(); ) {
      before = compared.size();
      for (Set<Actor> known : states) {
        for (Actor actor : List.copyOf(known)) {
          if (!answersAlike(actor)) {
            return false;
          }
        }
      }
    }
    return true;
  }

  /** Adds a fresh node, under each set of ports that may then be down. */
  private boolean begin(int node, Function<NodeView, NodeState> state) {
    int ports = first.topology().ports(node);
    for (int set = 0; set < 1 << ports; set++) {
      int bits = set;
      List<Integer> down =
          IntStream.range(0, ports).filter(port -> (bits >> port & 1) != 0).boxed().toList();
      if (structural || down.equals(Actor.initial(first, node).self().downPorts())) {
        NodeView view = first.view(node, down);
        NodeState both = ofBoth(view, state);
        if (both == null) {
          return false;
        }

        states
            .get(node)
            .add(
                new Actor(
                    view,
                    both,
                    Actor.Life.LIVE,
                    Actor.Starting.MAY,
                    true,
                    false,
                    false,
                    true,
                    List.of()));
      }
    }
    return true;
  }

  /** The state that a node and its image are both given, or null. */
  private @Nullable NodeState ofBoth(NodeView view, Function<NodeView, NodeState> state) {
    try {
      NodeState ours = state.apply(view);
      return --callsLeft >= 0 && Contents.equal(ours, state.apply(image(view))) ? ours : null;
    } catch (RuntimeException | Error e) {
      // A search will say whether any run comes to this.
      return null;
    }
  }

  private boolean answersAlike(Actor actor) {
    int node = actor.node();
    if (first.conditions().budget().allows(Fault.CRASH)
        && compared.add(List.of(node, actor.with(first.view(node, List.of()))))) {
      NodeState kept =
          ofBoth(
              first.view(node, List.of()),
              view ->
                  Handlers.watched(
                      "restart()", () -> first.algorithm().restart(view, actor.state())));
      if (kept == null || !begin(node, view -> kept)) {
        return false;
      }
    }
    List<Input> inputs = new ArrayList<>(messages.get(node));
    inputs.addAll(actor.canStart() ? List.of(Input.START) : List.of());
    actor.timers().forEach(timer -> inputs.add(new Input.Timeout(timer.name())));
    for (int port = 0; port < actor.self().ports() && structural; port++) {
      inputs.add(new Input.Notice(port, !actor.self().isUp(port)));
    }
    return inputs.stream()
        .allMatch(input -> !compared.add(List.of(actor, input)) || answersAlike(actor, input));
  }

  private boolean answersAlike(Actor actor, Input input) {
    int node = actor.node();
    Actor image = actor.with(image(actor.self()));
    for (List<Long> choices = List.of(); choices != null; ) {
      Reaction ours = actor.react(input, 1, choices, Chance.LOWEST);
      Reaction theirs = image.react(image(node, input), 2, choices, Chance.LOWEST);
      if (--callsLeft < 0 || !isImage(ours, theirs)) {
        return false;
      }
      states.get(node).add(ours.after());
      for (Send send : ours.sends()) {
        Topology topology = first.topology();
        messages
            .get(topology.neighbour(node, send.port()))
            .add(new Input.Receive(topology.farPort(node, send.port()), send.message()));
      }
      choices = ours.choices().next();
    }
    return true;
  }

  private boolean isImage(Reaction ours, Reaction theirs) {
    int node = ours.before().node();
    Comparator<Send> byPort = Comparator.comparingInt(Send::port);
    return (ours.violation() == null) == (theirs.violation() == null)
        && ours.after().with(theirs.after().self()).equals(theirs.after())
        && ours.settings().equals(theirs.settings())
        && ours.choices().equals(theirs.choices())
        && ours.sends().stream()
            .map(send -> new Send(image(node, send.port()), send.message()))
            .sorted(byPort)
            .toList()
            .equals(theirs.sends().stream().sorted(byPort).toList());
  }

  private NodeView image(NodeView view) {
    return second.view(
        image(view.index()),
        view.downPorts().stream().map(port -> image(view.index(), port)).sorted().toList());
  }

  private Input image(int node, Input input) {
    if (input instanceof Input.Receive receive) {
      return new Input.Receive(image(node, receive.port()), receive.message());
    }
    return input instanceof Input.Notice notice
        ? new Input.Notice(image(node, notice.port()), notice.up())
        : input;
  }

  private int image(int node) {
    return second.nodeWithId(first.id(node));
  }

  private int image(int node, int port) {
    return second.topology().portTo(image(node), image(first.topology().neighbour(node, port)));
  }
}
