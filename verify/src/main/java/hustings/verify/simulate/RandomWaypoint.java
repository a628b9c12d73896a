package hustings.verify.simulate;

import hustings.model.InvalidInputException;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import hustings.verify.networks.UnitDisk;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Nodes that move about the unit square, linked while they are within radio range. Each goes
 * straight to a random point, pauses, and picks another.
 *
 * @param speed the most that a node moves in a step; each leg is at half of it or more, so that the
 *     nodes do not slow down over time
 * @param pause the steps that a node waits at each point
 */
public record RandomWaypoint(int nodes, double range, double speed, int pause, long seed) {
  public static final long MOST_NODE_STEPS = 10_000_000;
  public static final int MOST_CHANGES = 1_000_000;

  private static final double LEAST_RANGE = 1e-6;

  public RandomWaypoint {
    Topology.requireWithinLimits(nodes, 0);
    if (!(range >= LEAST_RANGE)) {
      throw new InvalidInputException(
          "the radio range must be at least a millionth of the square's side");
    } else if (!(speed > 0) || pause < 0) {
      throw new InvalidInputException(
          "the speed must be above 0, and the pause cannot be negative");
    }
  }

  /** The network before anything moves. */
  public Topology topology() {
    TopologyBuilder builder = new TopologyBuilder(nodes);
    new Crowd().inRange().forEach(pair -> builder.link(pair.a(), pair.b()));
    return builder.build(nodes + " mobile nodes");
  }

  /** The links that fail and form in so many steps, or until there have been so many changes. */
  public Scenario scenario(int steps, int mostChanges) {
    if (steps < 0 || (long) steps * nodes > MOST_NODE_STEPS) {
      throw new InvalidInputException(
          "nodes times steps of movement must be from 0 to " + MOST_NODE_STEPS);
    }
    SpareLinks links = new SpareLinks(topology());
    Crowd crowd = new Crowd();
    Set<Pair> before = crowd.inRange();
    List<ScriptedEvent> cues = new ArrayList<>();
    for (int step = 1; step <= steps && cues.size() < mostChanges; step++) {
      crowd.move();
      Set<Pair> now = crowd.inRange();
      for (Pair pair : changed(before, now)) {
        int link = links.obtain(pair.a(), pair.b());
        cues.add(
            new ScriptedEvent(step, now.contains(pair) ? new LinkUp(link) : new LinkDown(link)));
      }
      if (Math.min(cues.size(), mostChanges) > MOST_CHANGES) {
        throw new InvalidInputException(
            "the movement makes more than " + MOST_CHANGES + " changes; try fewer steps");
      }
      before = now;
    }
    return new Scenario(
        links.topology(), List.copyOf(cues.subList(0, Math.min(cues.size(), mostChanges))));
  }

  /** In node order, so that a cut-off step keeps failures and new links alike. */
  private static List<Pair> changed(Set<Pair> before, Set<Pair> now) {
    return Stream.concat(
            before.stream().filter(pair -> !now.contains(pair)),
            now.stream().filter(pair -> !before.contains(pair)))
        .sorted(Comparator.comparingInt(Pair::a).thenComparingInt(Pair::b))
        .toList();
  }

  private record Pair(int a, int b) {}

  private final class Crowd {
    private final SplittableRandom random = new SplittableRandom(seed);
    private final double[] x = random.doubles(nodes).toArray();
    private final double[] y = random.doubles(nodes).toArray();
    private final double[] goalX = new double[nodes];
    private final double[] goalY = new double[nodes];
    private final double[] pace = new double[nodes];
    private final int[] waiting = new int[nodes];

    Crowd() {
      for (int node = 0; node < nodes; node++) {
        setOut(node);
      }
    }

    private void setOut(int node) {
      goalX[node] = random.nextDouble();
      goalY[node] = random.nextDouble();
      pace[node] = speed * random.nextDouble(0.5, 1);
    }

    void move() {
      for (int node = 0; node < nodes; node++) {
        if (waiting[node] > 0) {
          waiting[node]--;
          continue;
        }
        double dx = goalX[node] - x[node];
        double dy = goalY[node] - y[node];
        double share = Math.min(1, pace[node] / Math.sqrt(dx * dx + dy * dy));
        x[node] += share * dx;
        y[node] += share * dy;
        if (share == 1) {
          waiting[node] = pause;
          setOut(node);
        }
      }
    }

    Set<Pair> inRange() {
      Set<Pair> pairs = new LinkedHashSet<>();
      UnitDisk.pairs(x, y, range).forEach(pair -> pairs.add(new Pair(pair[0], pair[1])));
      return pairs;
    }
  }
}
