package hustings.verify.logs;

import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.PermissiveRules;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the first line that an execution is stuck on for a reason of its own, and not by waiting.
 */
final class Diagnosis {
  private static final Comparator<UnexplainedLine> FIRST =
      Comparator.comparing(UnexplainedLine::entry, LogLine.AS_READ);

  private final PartialExecution execution;
  private final World world;
  private final Configuration configuration;
  private final Topology topology;
  private final boolean someLogIsCutShort;

  Diagnosis(PartialExecution execution) {
    this.execution = execution;
    world = execution.world();
    configuration = world.configuration();
    topology = configuration.topology();
    someLogIsCutShort =
        execution.hasUnloggedSteps()
            || IntStream.range(0, configuration.nodes())
                .anyMatch(node -> execution.next(node) == null && hasMoreToDo(node));
  }

  UnexplainedLine first() {
    List<UnexplainedLine> causes = new ArrayList<>(execution.wrong().values());
    // A wrong line ends the search, so with faults left the others may yet be explained.
    if (causes.isEmpty() || world.globals().budget().isSpent()) {
      for (int node = 0; node < configuration.nodes(); node++) {
        LogLine entry = execution.next(node);
        String problem =
            entry == null || execution.wrong().containsKey(node) ? null : problem(node, entry);
        if (entry != null && problem != null) {
          causes.add(new UnexplainedLine(node, entry, problem, null));
        }
      }
    }
    return causes.stream()
        .min(Comparator.comparing(this::mayBeUnlogged).thenComparing(FIRST))
        .orElseGet(this::circle);
  }

  /** Whether no execution at all can explain the line. */
  boolean isCertain(UnexplainedLine finding) {
    return execution.wrong().containsKey(finding.node())
        || (finding.entry().input() instanceof Input.Receive
            && !wasSent(finding.node(), finding.entry())
            && !Continuations.isSentLater(execution, finding.node(), finding.entry()));
  }

  /**
   * Whether the line waits for a message that a log which was cut short may have gone on to send.
   */
  boolean mayBeUnlogged(UnexplainedLine finding) {
    LogLine entry = finding.entry();
    if (!(entry.input() instanceof Input.Receive)
        || execution.wrong().containsKey(finding.node())) {
      return false;
    }
    List<Input> items = world.channel(finding.node(), entry.port()).items();
    boolean room =
        !configuration.conditions().fifo()
            || execution.losesFreely(finding.node())
            || items.size() <= world.globals().budget().get(Fault.LOSS);
    return room
        && someLogIsCutShort
        && !Continuations.isSentLater(execution, finding.node(), entry);
  }

  private boolean hasMoreToDo(int node) {
    Actor actor = world.actor(node);
    return world.site(node).channels().stream().anyMatch(channel -> channel.size() > 0)
        || !actor.timers().isEmpty()
        || (actor.canStart() && !PartialExecution.isIdle(actor.react(Input.START)));
  }

  /** Null if the line only waits for another node's. */
  private @Nullable String problem(int node, LogLine entry) {
    if (entry.isInit()) {
      return "a node comes back only by a crash and a recovery (--crashes, --recoveries), or by"
          + " joining (--changes), with \"down\" listing the links that it lacks";
    } else if (!PermissiveRules.hasTurn(world, node)) {
      return null;
    } else if (entry.input() instanceof Input.Timeout) {
      return "a timer cannot fire in the middle of a round";
    } else if (entry.input() instanceof Input.Round) {
      int port = ((Event.Deliver) Rules.turn(world).get(0)).port();
      return "the round cannot end before "
          + FinalState.describe(world.channel(node, port).items().get(0))
          + " arrives";
    }
    return linkProblem(node, entry);
  }

  private @Nullable String linkProblem(int node, LogLine entry) {
    List<Input> items = world.channel(node, entry.port()).items();
    String sender = configuration.describe(sender(node, entry));
    if (items.stream().anyMatch(entry::receives)) {
      return entry.receives(items.get(0))
          ? "it was sent in this round, so it arrives only in the next"
          : "it overtakes "
              + FinalState.describe(items.get(0))
              + ", which is ahead of it on the link from "
              + sender
              + " (see --links and --losses)";
    } else if (entry.input() instanceof Input.Notice) {
      return "no fault that is allowed gives this notice (see --crashes, --recoveries and --changes)";
    } else if (Continuations.isSentLater(execution, node, entry)) {
      if (configuration.spec().rounds()) {
        return sender + " sends it only in a later round";
      }
      return items.isEmpty() || !configuration.conditions().fifo() || execution.losesFreely(node)
          ? null
          : "the next to arrive from "
              + sender
              + " is "
              + FinalState.describe(items.get(0))
              + " (see --links and --losses)";
    }
    return wasSent(node, entry)
        ? "it has already arrived as often as " + sender + " sent it (see --duplicates)"
        : "the log of " + sender + " does not send it";
  }

  private boolean wasSent(int node, LogLine entry) {
    int port = topology.farPort(node, entry.port());
    return execution.explainedAt(sender(node, entry)).stream()
        .anyMatch(line -> line.sends(port, entry.message()));
  }

  /** With no other cause, some nodes wait for each other. */
  private UnexplainedLine circle() {
    int node =
        IntStream.range(0, configuration.nodes())
            .filter(one -> execution.next(one) != null)
            .findFirst()
            .orElseThrow();
    Set<Integer> chain = new LinkedHashSet<>();
    while (chain.add(node)) {
      node = sender(node, next(node));
    }
    int again = node;
    return chain.stream()
        .dropWhile(one -> one != again)
        .map(
            one ->
                new UnexplainedLine(
                    one,
                    next(one),
                    "it arrives before it can have been sent: "
                        + configuration.describe(sender(one, next(one)))
                        + " sends it only as a result of this line",
                    null))
        .min(FIRST)
        .orElseThrow();
  }

  private LogLine next(int node) {
    return Objects.requireNonNull(execution.next(node));
  }

  private int sender(int node, LogLine entry) {
    return topology.neighbour(node, entry.port());
  }
}
