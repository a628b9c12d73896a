package hustings.verify.networks;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Which of some points in the plane are within radio range of each other. */
public final class UnitDisk {
  /** More than the rows that a cell's key must tell apart. */
  private static final long STRIDE = 1_000_000_007;

  private UnitDisk() {}

  /** The range that gives nodes in the unit square a mean degree, but for those near a border. */
  public static double range(int nodes, double degree) {
    return Math.sqrt(degree / (Math.PI * Math.max(1, nodes - 1)));
  }

  /**
   * The pairs {a, b} with a below b that are no further apart than the range, in ascending order.
   * Points are sorted into cells as wide as the range, so time grows with points plus pairs.
   *
   * @throws InvalidInputException if there are more than a network can have
   */
  public static List<int[]> pairs(double[] x, double[] y, double range) {
    if (!(range > 0)) {
      throw new InvalidInputException("the radio range must be above 0");
    }
    long[] cellOf = new long[x.length];
    Map<Long, List<Integer>> cells = new HashMap<>();
    for (int point = 0; point < x.length; point++) {
      cellOf[point] =
          (long) Math.floor(x[point] / range) * STRIDE + (long) Math.floor(y[point] / range);
      cells.computeIfAbsent(cellOf[point], unused -> new ArrayList<>()).add(point);
    }
    List<int[]> pairs = new ArrayList<>();
    for (int a = 0; a < x.length; a++) {
      int first = pairs.size();
      for (int near = 0; near < 9; near++) {
        long cell = cellOf[a] + (near / 3 - 1) * STRIDE + (near % 3 - 1);
        for (int b : cells.getOrDefault(cell, List.of())) {
          double dx = x[a] - x[b];
          double dy = y[a] - y[b];
          if (a < b && dx * dx + dy * dy <= range * range) {
            pairs.add(new int[] {a, b});
          }
        }
      }
      pairs.subList(first, pairs.size()).sort(Comparator.comparingInt(pair -> pair[1]));
      Topology.requireWithinLimits(x.length, pairs.size());
    }
    return pairs;
  }
}
