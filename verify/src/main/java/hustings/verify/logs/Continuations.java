package hustings.verify.logs;

import hustings.model.Fault;
import hustings.model.network.Channel;
import hustings.model.network.Crash;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Lose;
import hustings.model.network.PermissiveRules;
import hustings.model.network.Recover;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The ways in which an execution may go on where no line follows by itself, likeliest first. */
final class Continuations {
  private final PartialExecution execution;
  private final World world;
  private final Topology topology;
  private final List<Predicate<PartialExecution>> likely = new ArrayList<>();
  private final List<Predicate<PartialExecution>> possible = new ArrayList<>();
  private final Set<Event> changes = new LinkedHashSet<>();
  private boolean awaitsRound;

  private Continuations(PartialExecution execution) {
    this.execution = execution;
    world = execution.world();
    topology = world.configuration().topology();
  }

  /**
   * Each choice changes an execution, and says whether the logs bear it out.
   *
   * @param everything offer single steps and every change, and not only those that a line waits for
   */
  static List<Predicate<PartialExecution>> of(PartialExecution execution, boolean everything) {
    Continuations choices = new Continuations(execution);
    World world = execution.world();
    for (int node = 0; node < world.configuration().nodes(); node++) {
      choices.addFor(node, everything);
    }
    if (everything) {
      Rules.faults(world).stream().filter(Event::isStructural).forEach(choices.changes::add);
    }
    List<Predicate<PartialExecution>> all = new ArrayList<>(choices.likely);
    choices.changes.stream()
        .filter(choices::fitsLogs)
        .forEach(event -> all.add(next -> next.apply(event)));
    all.addAll(choices.possible);
    if (choices.awaitsRound && world.owedStarts() == 0 && execution.isBetweenRounds()) {
      all.add(next -> next.apply(new Event.NextRound()));
    }
    return all;
  }

  private void addFor(int node, boolean everything) {
    LogLine entry = execution.next(node);
    if (entry == null || execution.wrong().containsKey(node)) {
      return;
    } else if (everything) {
      likely.add(next -> next.step(node) != null);
    }
    if (world.configuration().spec().rounds() && !entry.isInit()) {
      awaitsRound = true;
      // Faults fall between rounds, so they are chosen for all that the next round brings.
      execution.rest(node).stream()
          .takeWhile(line -> !(line.input() instanceof Input.Round))
          .forEach(line -> addChanges(node, line));
    } else {
      addChanges(node, entry);
    }
    if (PermissiveRules.hasTurn(world, node) && !entry.isInit()) {
      addMessageFaults(node, entry);
    }
  }

  private void addMessageFaults(int node, LogLine entry) {
    if (entry.input() instanceof Input.Round && world.configuration().spec().rounds()) {
      if (Rules.turn(world).get(0) instanceof Event.Deliver due) {
        addLoss(node, due.port());
      }
      return;
    } else if (entry.port() < 0) {
      return;
    }
    boolean underWay = world.channel(node, entry.port()).items().stream().anyMatch(entry::receives);
    Input.Receive original = execution.original(node, entry);
    if (original != null) {
      (underWay || isSentLater(execution, node, entry) ? possible : likely)
          .add(
              next -> {
                PermissiveRules.duplicateLate(next.world(), node, original);
                return next.step(node) != null;
              });
    }
    // Until the awaited item is on the link, losing what is ahead of it can wait.
    if (underWay) {
      addLoss(node, entry.port());
    }
  }

  /** Whether the sender's lines that are not explained yet send the message of a line. */
  static boolean isSentLater(PartialExecution execution, int node, LogLine entry) {
    Topology topology = execution.world().configuration().topology();
    int port = topology.farPort(node, entry.port());
    return execution.rest(topology.neighbour(node, entry.port())).stream()
        .anyMatch(line -> line.sends(port, entry.message()));
  }

  private void addLoss(int node, int port) {
    if (world.globals().budget().allows(Fault.LOSS)
        && world.channel(node, port).items().get(0) instanceof Input.Receive) {
      likely.add(next -> next.apply(new Lose(node, port, 0)));
    }
  }

  private void addChanges(int node, LogLine entry) {
    if (entry.isInit()) {
      changes.addAll(List.of(new Crash(node), new Recover(node), new Leave(node)));
      for (int port = 0; port < topology.ports(node); port++) {
        changes.add(new Join(node, topology.linkIndex(node, port)));
      }
      // The node may have gone before it was told, so that only this line shows a neighbour's end.
      for (int port : entry.down()) {
        int other = topology.neighbour(node, port);
        changes.addAll(List.of(new Crash(other), new Leave(other)));
      }
    } else if (entry.input() instanceof Input.Notice notice) {
      Channel channel = world.channel(node, notice.port());
      if (!channel.items().contains(notice)) {
        int other = topology.neighbour(node, notice.port());
        int link = topology.linkIndex(node, notice.port());
        changes.addAll(
            notice.up()
                ? List.of(new Recover(other), new LinkUp(link), new Join(other, link))
                : List.of(new Crash(other), new LinkDown(link), new Leave(other)));
      }
    }
  }

  /** A node goes only where its log ends or has another init, and comes only at an init. */
  private boolean fitsLogs(Event event) {
    if (!Rules.allows(world, event)) {
      return false;
    }
    int node = subject(event);
    if (node < 0) {
      return true;
    }
    LogLine next = execution.next(node);
    return next == null ? world.actor(node).isLive() : next.isInit();
  }

  static int subject(Event event) {
    return Math.max(event.victim(), event.newcomer());
  }
}
