package hustings.cli.programs;

import hustings.model.InvalidInputException;
import hustings.verify.program.Program;
import java.time.Duration;
import picocli.CommandLine.Option;

/** How long an outside program or a handler may take over one input. */
public final class ReplyTimeoutOption {
  private static final double LONGEST = 1e9;

  @Option(
      names = "--reply-timeout",
      paramLabel = "SECONDS",
      description =
          "How long a program may take to start or reply (default 10), or a Java handler to return (30).")
  private double seconds = (double) Program.PATIENCE.toSeconds();

  public Duration patience() {
    if (!(seconds > 0)) {
      throw new InvalidInputException("--reply-timeout must be above 0");
    }
    return Duration.ofMillis((long) Math.ceil(1000 * Math.min(seconds, LONGEST)));
  }
}
