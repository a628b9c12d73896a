package hustings.verify.program;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.json.Json;
import hustings.verify.program.Pipes.Heard;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** One process of an MPI program, which forks a rank at a time and speaks for it. */
public final class RankServer implements AutoCloseable {
  private final String command;
  private final Duration timeout;
  private final Instant deadline;
  private final Pipes pipes;
  private long replies;

  /** Starts a line for the shell. After the deadline, asking is a {@link TimeUpException}. */
  public RankServer(String command, Duration timeout, Instant deadline) {
    this.command = command;
    this.timeout = timeout;
    this.deadline = deadline;
    try {
      // A script may print before it imports mpi4py, so replies have a descriptor of their own.
      String redirected = "export HUSTINGS_REPLIES=3; exec 3>&1 >&2\n" + command;
      pipes = new Pipes(List.of("/bin/sh", "-c", redirected));
    } catch (IOException e) {
      throw new BrokenProgramException("the program cannot start: " + e.getMessage());
    }
  }

  /**
   * Writes a line, and gives what the rank then did.
   *
   * @param rank names it, and where it was
   */
  public JsonNode ask(JsonNode line, Supplier<String> rank) {
    if (Instant.now().isAfter(deadline)) {
      throw new TimeUpException(replies);
    }
    Heard heard = pipes.exchange(line.toString(), List.of(), timeout);
    boolean begun = heard.text().startsWith("{\"do\":");
    if (begun && heard.ending() == Pipes.Ending.LINE) {
      try {
        replies++;
        return Json.mapper().readTree(heard.text());
      } catch (JsonProcessingException e) {
        throw broken(rank.get() + " has overwritten memory that is not its own, or forked");
      }
    } else if (begun || replies > 0) {
      throw switch (heard.ending()) {
        case SILENCE ->
            broken(
                rank.get() + " neither ends nor waits within " + timeout.toMillis() / 1000.0 + " s",
                "If it is only slow, raise --reply-timeout.");
        case FLOOD -> broken(rank.get() + " sends over 2 MiB at once");
        default -> broken("the program has stopped, while it was " + rank.get());
      };
    }
    throw broken(
        "the program did not start as an MPI program under the checker",
        "Build it with the mpi.h from 'hustings adapter mpi', or put that folder on PYTHONPATH.");
  }

  private BrokenProgramException broken(String problem, String... details) {
    pipes.kill();
    List<String> lines = new ArrayList<>();
    lines.add(ProcessTree.isShuttingDown() ? "Hustings was interrupted" : problem);
    lines.add("program: " + command);
    lines.addAll(List.of(details));
    lines.addAll(Exchange.endOfStderr(pipes.stderr()));
    return new BrokenProgramException(String.join("\n", lines));
  }

  @Override
  public void close() {
    pipes.kill();
  }
}
