package hustings.verify.networks;

import hustings.model.topology.Topology;
import hustings.model.topology.TopologyBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;

/** Seeded random simple graphs, built in time that grows in line with nodes plus links. */
public final class RandomGraphs {
  public static final int CONNECTED_DEGREE = 4;
  public static final int UNIT_DISK_DEGREE = 8;

  private RandomGraphs() {}

  /** A connected graph with the usual mean degree. */
  public static Topology connected(int nodes, long seed) {
    return connected(nodes, seed, CONNECTED_DEGREE);
  }

  /**
   * A random tree, plus random links up to a mean degree. Below 2 it stays a tree, and from N-1 it
   * is complete.
   */
  public static Topology connected(int nodes, long seed, int degree) {
    long links = connectedLinks(nodes, degree);
    Topology.requireWithinLimits(nodes, links);
    Random random = generator(seed);
    List<Integer> order = new ArrayList<>();
    for (int node = 0; node < nodes; node++) {
      order.add(node);
    }
    Collections.shuffle(order, random);
    TopologyBuilder builder = new TopologyBuilder(nodes);
    Set<Long> linked = new HashSet<>();
    while (linked.size() < links) {
      int placed = linked.size() + 1;
      int a = placed < nodes ? order.get(placed) : random.nextInt(nodes);
      int b = placed < nodes ? order.get(random.nextInt(placed)) : random.nextInt(nodes);
      if (a != b && linked.add((long) Math.min(a, b) * nodes + Math.max(a, b))) {
        builder.link(Math.min(a, b), Math.max(a, b));
      }
    }
    return builder.build("random:" + nodes + ":" + seed + ":" + degree);
  }

  static long connectedLinks(long nodes, long degree) {
    return Math.max(nodes - 1, nodes * Math.min(degree, nodes - 1) / 2);
  }

  /** A unit-disk graph with the usual degree. */
  public static Topology unitDisk(int nodes, long seed) {
    return unitDisk(nodes, seed, UNIT_DISK_DEGREE);
  }

  /**
   * Random points in the unit square, linked when within radio range. It may be disconnected.
   *
   * @param degree how many neighbours a node away from the borders has, on average
   */
  public static Topology unitDisk(int nodes, long seed, int degree) {
    TopologyBuilder builder = new TopologyBuilder(nodes);
    Random random = generator(seed);
    double[] x = random.doubles(nodes).toArray();
    double[] y = random.doubles(nodes).toArray();
    for (int[] pair : UnitDisk.pairs(x, y, UnitDisk.range(nodes, degree))) {
      builder.link(pair[0], pair[1]);
    }
    return builder.build("unit-disk:" + nodes + ":" + seed + ":" + degree);
  }

  /** Random's sequence is fixed by its specification, but begins alike for seeds that are close. */
  private static Random generator(long seed) {
    return new Random(new SplittableRandom(seed).nextLong());
  }
}
