package hustings.cli.run;

import hustings.model.InvalidInputException;
import hustings.verify.networks.RandomGraphs;
import hustings.verify.networks.UnitDisk;
import hustings.verify.simulate.RandomWaypoint;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --mobility} and its settings. */
final class MobilityOptions {
  private static final int USUAL_DURATION = 100;
  private static final double STEPS_TO_CROSS_THE_RANGE = 50;

  @Option(
      names = "--mobility",
      paramLabel = "N",
      description =
          "In place of --topology: N nodes that move between random waypoints in the unit square. With --changes K they stop after K changes.")
  private @Nullable Integer nodes;

  @Option(
      names = "--range",
      paramLabel = "R",
      description = "The radio range. Default: enough for about 8 neighbours.")
  private @Nullable Double range;

  @Option(
      names = "--speed",
      paramLabel = "V",
      description = "The most that a node moves in a step. Default: a fiftieth of the range.")
  private @Nullable Double speed;

  @Option(
      names = "--pause",
      paramLabel = "STEPS",
      description = "How long a node waits at each waypoint. Default: 0.")
  private @Nullable Integer pause;

  @Option(
      names = "--duration",
      paramLabel = "STEPS",
      description = "How long the nodes move. Default: 100.")
  private @Nullable Integer duration;

  /** The model, or null if none is asked for. */
  @Nullable RandomWaypoint model(long seed) {
    if (nodes == null) {
      if (Stream.of(range, speed, pause, duration).anyMatch(Objects::nonNull)) {
        throw new InvalidInputException("--range, --speed, --pause and --duration need --mobility");
      }
      return null;
    }
    double reach = range == null ? UnitDisk.range(nodes, RandomGraphs.UNIT_DISK_DEGREE) : range;
    return new RandomWaypoint(
        nodes,
        reach,
        speed == null ? reach / STEPS_TO_CROSS_THE_RANGE : speed,
        pause == null ? 0 : pause,
        seed);
  }

  int duration() {
    return duration == null ? USUAL_DURATION : duration;
  }
}
