package hustings.verify.mpi;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.CutOffException;
import hustings.verify.json.Json;
import hustings.verify.mpi.RankHistory.Launch;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.program.RankServer;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks an MPI program what a rank does next, each question once. A process only goes forward, so
 * another is launched and given the same answers to return to an earlier point. Safe for any number
 * of threads.
 */
final class RankProcesses {
  /** Ends a sleep. */
  static final JsonNode WAKE = Json.array().add(0);

  /** These fail every poll until the rank does something else, for a short while or a long one. */
  private static final JsonNode FAIL_BRIEFLY = Json.array().add(-1);

  private static final JsonNode FAIL_AT_LENGTH = Json.array().add(-2);
  private static final int MOST_SERVERS = 16;
  private static final int LONGEST_LAP = 32;
  private static final int ANSWERS_ROUND_A_LOOP = 3000;

  /** One copy of the program, which forks one rank at a time. */
  private static final class Server {
    final RankServer process;
    boolean busy;
    @Nullable RankHistory at;

    Server(RankServer process) {
      this.process = process;
    }
  }

  final LeaderPattern pattern;
  private final String command;
  private final Duration timeout;
  private final Instant deadline;
  private final Map<Integer, Server> servers = new ConcurrentHashMap<>();
  private final Map<Launch, RankHistory> launched = new ConcurrentHashMap<>();
  private final Map<Launch, RankHistory> deepest = new HashMap<>();

  /** The places of polls that have been seen to go on for as long as they fail. */
  private final Set<String> spinning = new HashSet<>();

  private final Set<String> someLines = new LinkedHashSet<>();
  private volatile @Nullable BrokenProgramException failure;
  private int histories;
  private long work;
  private long allowed = Long.MAX_VALUE;

  volatile boolean readsClock;
  volatile boolean draws;
  volatile boolean timesOut;
  volatile boolean closedLoop;
  volatile boolean matched;

  RankProcesses(String command, Duration timeout, Instant deadline, LeaderPattern pattern) {
    this.command = command;
    this.timeout = timeout;
    this.deadline = deadline;
    this.pattern = pattern;
  }

  String name() {
    return command;
  }

  RankHistory launch(Launch launch) {
    RankHistory known = launched.get(launch);
    if (known != null) {
      return known;
    }
    synchronized (this) {
      return launched.computeIfAbsent(launch, unused -> learn(launch, null, launch.line()));
    }
  }

  RankHistory after(RankHistory from, JsonNode answer) {
    RankHistory known = from.next.get(answer);
    if (known != null) {
      return known;
    }
    synchronized (this) {
      return from.next.computeIfAbsent(answer, unused -> closed(learn(from.launch, from, answer)));
    }
  }

  /** What a rank that is at a poll does if no message comes. */
  synchronized RankHistory afterFailedPolls(RankHistory from) {
    boolean briefly =
        !from.next.containsKey(FAIL_AT_LENGTH)
            && (from.next.containsKey(FAIL_BRIEFLY) || spinning.contains(from.at));
    RankHistory next = after(from, briefly ? FAIL_BRIEFLY : FAIL_AT_LENGTH);
    if (next.has("spins")) {
      spinning.add(from.at);
    }
    timesOut |= !next.has("spins") && next.flag("waited") > 0;
    return next;
  }

  private RankHistory learn(Launch launch, @Nullable RankHistory from, JsonNode answer) {
    Server server = server(launch);
    if (isSpent()) {
      throw new CutOffException("the ranks have too many histories for a brief search");
    } else if (from != null && from.depth > 1000 + 8 * launch.size() * launch.size()) {
      throw new CutOffException(
          "rank %d of %d has waited %d times and goes on, with messages that do not repeat; it is in %s"
              .formatted(launch.rank(), launch.size(), from.depth, from.call()));
    } else if (from != null && !from.equals(server.at)) {
      RankHistory other = firstDifference(from, launch);
      if (other != null) {
        throw notDeterministic(other);
      }
    }
    RankHistory next = ask(launch, from, answer);
    if (next.stop == RankHistory.Stop.UNSUPPORTED) {
      throw broken(
          "the checker cannot run this: rank %d %s%s"
              .formatted(launch.rank(), next.why, next.at.startsWith(":") ? "" : " at " + next.at));
    }
    server.at = next;
    histories++;
    if (!next.has("spins")) {
      deepest.merge(launch, next, (old, now) -> now.depth > old.depth ? now : old);
    }
    readsClock |= next.has("clock");
    draws |= next.has("chance");
    matched |= !next.named.isEmpty();
    if (next.hasEnded() || someLines.isEmpty()) {
      next.lines.stream().filter(line -> someLines.size() < 4).forEach(someLines::add);
    }
    return next;
  }

  /** Gives a new process the answers of a history, and finds where it first does otherwise. */
  private @Nullable RankHistory firstDifference(RankHistory history, Launch launch) {
    for (RankHistory step : history.path()) {
      JsonNode answer = step.parent == null ? launch.line() : step.answer;
      if (!ask(launch, step.parent, answer).behaviour.equals(step.behaviour)) {
        return step;
      }
    }
    return null;
  }

  private Server server(Launch launch) {
    if (failure != null) {
      throw failure;
    }
    return servers.computeIfAbsent(
        launch.rank() % MOST_SERVERS,
        unused -> new Server(new RankServer(command, timeout, deadline)));
  }

  private RankHistory ask(Launch launch, @Nullable RankHistory from, JsonNode answer) {
    Server server = server(launch);
    server.at = null;
    Supplier<String> who =
        () ->
            "rank %d of %d%s"
                .formatted(
                    launch.rank(),
                    launch.size(),
                    from == null ? "" : ", after " + from.call() + ",");
    JsonNode reply;
    try {
      if (from == null && server.busy) {
        JsonNode unused = server.process.ask(Json.array(), who);
      }
      reply = server.process.ask(answer, who);
    } catch (BrokenProgramException e) {
      failure = e;
      throw e;
    }
    RankHistory next = new RankHistory(launch, from, answer, reply, pattern, histories);
    work += 1 + next.flag("cost");
    server.busy = !next.hasEnded();
    return next;
  }

  /**
   * A new history, or else an earlier one that it repeats. A rank's memory cannot be compared, so a
   * loop is closed only after more laps than ranks, and once the rank has kept to it for long.
   */
  private RankHistory closed(RankHistory last) {
    int laps = 2 * last.launch.size() + 2;
    List<RankHistory> path = last.leavesLoop || last.depth < laps ? List.of() : last.path();
    int end = last.depth;
    for (int lap = 1; lap <= LONGEST_LAP && lap * laps < path.size(); lap++) {
      int same = 0;
      while (same < lap * (laps - 1) && path.get(end - same).repeats(path.get(end - same - lap))) {
        same++;
      }
      if (same == lap * (laps - 1)) {
        List<RankHistory> loop = path.subList(end - lap, end);
        for (int count = 1; count <= ANSWERS_ROUND_A_LOOP && !last.leavesLoop; count++) {
          RankHistory known = loop.get(count % lap);
          last.leavesLoop = !ask(last.launch, known.parent, known.answer).repeats(known);
        }
        if (last.leavesLoop) {
          return last;
        }
        closedLoop = true;
        loop.forEach(step -> step.loops = true);
        return loop.get(0);
      }
    }
    return last;
  }

  /**
   * Takes each rank of a job through its longest history again, and learns whether the clock or the
   * process id changes what it does.
   *
   * @throws BrokenProgramException if it does otherwise with the same seed
   */
  synchronized void audit(int size, long seed) {
    for (int rank = 0; rank < size; rank++) {
      RankHistory history = deepest.get(new Launch(rank, size, seed));
      if (history != null) {
        RankHistory other = firstDifference(history, history.launch);
        if (other != null) {
          throw notDeterministic(other);
        }
        for (int later = 1; later <= 2 && readsClock && !draws; later++) {
          draws = firstDifference(history, new Launch(rank, size, seed + later)) != null;
        }
      }
    }
  }

  /** Whether a rank in a job of that size has been seen to send outside a collective. */
  synchronized boolean hasSent(int size) {
    return deepest.values().stream().anyMatch(last -> last.launch.size() == size && last.hasSent());
  }

  /** Cuts off whoever asks for more than so much further work. */
  synchronized void allow(int more) {
    allowed = work + more;
  }

  synchronized boolean isSpent() {
    return work >= allowed;
  }

  /** What the processes have done, counted in answers. A launch or a spin says what it costs. */
  synchronized long work() {
    return work;
  }

  synchronized List<String> someLines() {
    return List.copyOf(someLines);
  }

  private BrokenProgramException notDeterministic(RankHistory step) {
    return broken(
        "the program is not deterministic: given the same messages, rank %d of %d did two different things %s"
            .formatted(
                step.launch.rank(),
                step.launch.size(),
                step.parent == null ? "at its start" : "after " + step.parent.call()),
        "It may use memory that it never set, a file, or the system's random bytes.");
  }

  /** Ends the processes. Any thread may call it at any time. */
  void close() {
    failure = new BrokenProgramException("the program has been stopped");
    servers.values().forEach(server -> server.process.close());
  }

  private BrokenProgramException broken(String problem, String... details) {
    return new BrokenProgramException(
        Stream.concat(Stream.of(problem, "program: " + name()), Stream.of(details))
            .collect(Collectors.joining("\n")));
  }
}
