package hustings.verify.mpi;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.CutOffException;
import hustings.model.network.Input;
import hustings.model.network.NodeView;
import hustings.model.network.PrintedLeaders;
import hustings.model.network.Violation;
import hustings.model.topology.Topology;
import hustings.verify.Fingerprint;
import hustings.verify.mpi.MpiMessage.Selector;
import hustings.verify.mpi.RankHistory.Launch;
import hustings.verify.mpi.RankHistory.Poll;
import hustings.verify.mpi.RankState.Match;
import hustings.verify.program.NamedFiles;
import hustings.verify.trace.ExternalAlgorithm;
import hustings.verify.trace.SpecJson;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An MPI program as an algorithm on a complete network, with a rank for each node. Sends are
 * buffered, and a rank runs on from each message until it must wait for another.
 */
public final class MpiAlgorithm
    implements ExternalAlgorithm<RankState, Object>,
        PrintedLeaders,
        Fingerprint.Custom,
        AutoCloseable {
  /** The parameter that decides the clock, the process ids and unseeded random numbers. */
  static final String SEED = "seed";

  private static final String TIMER = "wait";
  private static final int MOST_CALLS_IN_A_STEP = 20_000;

  final RankProcesses processes;
  final JobEnding endings;
  private final Spec spec;

  /**
   * Runs a line for the shell, once there is something to ask. The caller closes it.
   *
   * @param timeout how long a rank may compute between two calls
   */
  public MpiAlgorithm(
      String command, Duration timeout, Instant deadline, LeaderPattern pattern, Winner winner) {
    if (command.matches("\\s*(\\w+=\\S*\\s+)*(\\S*/)?mpi(run|exec)\\b.*")) {
      throw new InvalidInputException(
          "leave mpiexec out of --program: Hustings starts the ranks, and --topology complete:N says how many");
    }
    processes = new RankProcesses(command, timeout, deadline, pattern);
    endings = new JobEnding(winner);
    spec =
        Spec.of("MPI program '" + command + "'", Networks.COMPLETE)
            .winner(winner)
            .startsAll()
            .parameter(SEED, 0)
            .build();
  }

  @Override
  public Spec spec() {
    return spec;
  }

  @Override
  public boolean statesRepeat() {
    return false;
  }

  @Override
  public String leaderPattern() {
    return processes.pattern.regex().pattern();
  }

  @Override
  public @Nullable Violation ending(List<NodeState> states) {
    return endings.judge(states.stream().map(RankState.class::cast).toList());
  }

  @Override
  public String fingerprint() {
    String command = processes.name();
    return Fingerprint.ofText(
        command + NamedFiles.fingerprints(command) + SpecJson.write(this) + leaderPattern());
  }

  @Override
  public RankState initial(Node self) {
    return RankState.FRESH;
  }

  @Override
  public RankState react(Node self, RankState state, Input input, Outbox<Object> out) {
    Turn turn = new Turn((NodeView) self, state, out);
    if (input instanceof Input.Start) {
      turn.start();
    } else if (input instanceof Input.Receive receive) {
      turn.receive((MpiMessage) receive.message());
    } else if (input instanceof Input.Timeout) {
      turn.timeout();
    }
    return turn.state;
  }

  @Override
  public void close() {
    processes.close();
  }

  /** What a rank does on one input. */
  private final class Turn {
    private final NodeView self;
    private final Outbox<Object> out;
    private RankState state;

    Turn(NodeView self, RankState state, Outbox<Object> out) {
      this.self = self;
      this.state = state;
      this.out = out;
    }

    private RankHistory history() {
      return Objects.requireNonNull(state.history());
    }

    void start() {
      int size = self.configuration().nodes();
      enter(state.at(processes.launch(new Launch(self.index(), size, self.parameter(SEED)))));
      runOn();
    }

    void receive(MpiMessage message) {
      boolean waits =
          state.history() != null && !history().wait.isMissingNode() && matches().isEmpty();
      state = state.with(message);
      if (waits && !matches().isEmpty()) {
        take(matches().get(0));
        runOn();
      }
    }

    void timeout() {
      if (history().has("sleep")) {
        enter(state.at(processes.after(history(), RankProcesses.WAKE)));
      } else if (matches().isEmpty()) {
        enter(state.at(processes.afterFailedPolls(history())));
      } else {
        take(matches().get(out.choose(matches().size())));
      }
      runOn();
    }

    private void runOn() {
      out.cancel(TIMER);
      for (int calls = 0; !history().hasEnded() && goesOn(); calls++) {
        if (calls == MOST_CALLS_IN_A_STEP) {
          throw new CutOffException(
              "rank " + self.index() + " goes round " + history().call() + " without waiting");
        }
      }
    }

    /** Ends the call that the rank is in, unless it must wait or what it does is still open. */
    private boolean goesOn() {
      if (history().has("sleep")) {
        RankHistory woken = processes.after(history(), RankProcesses.WAKE);
        // MPI promises no speed, so a sleep orders nothing unless the program has timeouts.
        if (history().loops || history().pollsInVain || givesUp(woken)) {
          return pause(history().flag("sleep"));
        }
        enter(state.at(woken));
        return true;
      }
      List<Match> matches = matches();
      if (matches.isEmpty()) {
        return givesUp(history()) && pause(processes.afterFailedPolls(history()).flag("waited"));
      }
      Match forced = forced(matches);
      if (forced == null) {
        // A message that is still on its way may be taken first.
        return pause(0);
      }
      take(forced);
      return true;
    }

    private boolean pause(long ticks) {
      out.set(TIMER, Math.round(ticks / 1.024));
      return false;
    }

    /** Whether it is at a poll, and does not just poll on until a message comes. */
    private boolean givesUp(RankHistory at) {
      return at.polls() && !processes.afterFailedPolls(at).has("spins");
    }

    private List<Poll> polls() {
      return history().polls()
          ? processes.afterFailedPolls(history()).polled
          : List.of(new Poll(Selector.readAll(history().wait.path("wait")), 0));
    }

    /**
     * The one source that matters, if a call blocks for it and no receive is open to any. Messages
     * from others can then be matched later to the same effect.
     */
    private int onlySource() {
      List<Selector> wanted = polls().stream().flatMap(poll -> poll.wanted().stream()).toList();
      JsonNode needs = history().wait.path("needs");
      if (wanted.stream().anyMatch(selector -> selector.source() < 0)) {
        return -1;
      } else if (!history().polls() && needs.isArray()) {
        return Selector.read(needs).source();
      }
      return wanted.stream().map(Selector::source).distinct().count() == 1 && polls().size() == 1
          ? wanted.get(0).source()
          : -1;
    }

    private List<Match> matches() {
      int only = onlySource();
      return state.matches(polls()).stream()
          .filter(m -> only < 0 || m.message().source() == only || m.message().synchronous())
          .toList();
    }

    private @Nullable Match forced(List<Match> matches) {
      boolean alone = onlySource() >= 0;
      return matches.stream()
          .filter(match -> alone || (match.after() == 0 && match.message().equals(state.probed())))
          .findFirst()
          .orElse(null);
    }

    private void take(Match match) {
      MpiMessage message = match.message();
      enter(state.after(message, processes.after(history(), message.answer(match.after()))));
    }

    private void enter(RankState next) {
      state = next;
      Topology network = self.configuration().topology();
      for (MpiMessage message : history().sends) {
        if (message.to() == self.index()) {
          state = state.with(message);
        }
        for (int port = 0; port < self.ports(); port++) {
          if (network.neighbour(self.index(), port) == message.to()) {
            out.send(port, message);
          }
        }
      }
    }
  }
}
