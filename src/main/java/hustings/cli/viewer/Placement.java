package hustings.cli.viewer;

import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.alg.drawing.FRLayoutAlgorithm2D;
import org.jgrapht.alg.drawing.model.Box2D;
import org.jgrapht.alg.drawing.model.LayoutModel2D;
import org.jgrapht.alg.drawing.model.MapLayoutModel2D;
import org.jgrapht.alg.drawing.model.Point2D;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.Pseudograph;

/** Where to draw each node, in units of about one link. */
final class Placement {
  /** Up to here a circle shows every link; force-directed layout has nothing to add. */
  private static final int MOST_ON_A_CIRCLE = 5;

  private static final int ITERATIONS = 150;

  /** The least distance between two nodes. */
  private static final double ROOM = 0.9;

  private static final double GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

  private Placement() {}

  static List<Point2D> of(Topology topology) {
    IntStream nodes = IntStream.range(0, topology.nodes());
    if (topology.lattice().isPresent()) {
      return nodes
          .mapToObj(node -> inLattice(topology.lattice().get(), topology.coordinates(node)))
          .toList();
    } else if (isCircle(topology)) {
      return nodes.mapToObj(node -> onCircle(node, topology.nodes())).toList();
    }
    return apart(forceDirected(topology));
  }

  static boolean isCircle(Topology topology) {
    return topology.lattice().isEmpty()
        && (topology.nodes() <= MOST_ON_A_CIRCLE || isCycle(topology) || topology.isComplete());
  }

  /** The forces crush dense clusters, so each node in turn takes the nearest place with room. */
  private static List<Point2D> apart(List<Point2D> wanted) {
    List<Point2D> placed = new ArrayList<>();
    for (Point2D wish : wanted) {
      Point2D at = wish;
      for (int tries = 1; isCrowded(at, placed); tries++) {
        double reach = ROOM / 4 * Math.sqrt(tries);
        at =
            Point2D.of(
                wish.getX() + reach * Math.cos(tries * GOLDEN_ANGLE),
                wish.getY() + reach * Math.sin(tries * GOLDEN_ANGLE));
      }
      placed.add(at);
    }
    return placed;
  }

  private static boolean isCrowded(Point2D at, List<Point2D> placed) {
    for (Point2D other : placed) {
      double x = at.getX() - other.getX();
      double y = at.getY() - other.getY();
      if (x * x + y * y < ROOM * ROOM) {
        return true;
      }
    }
    return false;
  }

  /** A ring is still one to the eye when it has spare links. */
  private static boolean isCycle(Topology topology) {
    List<Link> real = topology.links().stream().filter(link -> !link.spare()).toList();
    return real.size() == topology.nodes()
        && real.stream().allMatch(link -> link.b() == (link.a() + 1) % topology.nodes());
  }

  private static Point2D onCircle(int node, int nodes) {
    double radius = Math.max(1.1, nodes / (2 * Math.PI));
    double angle = 2 * Math.PI * node / nodes;
    return Point2D.of(radius * Math.sin(angle), -radius * Math.cos(angle));
  }

  /** The three axes are 120 degrees apart; layers are set out in a grid, the top one first. */
  static Point2D inLattice(Lattice lattice, Coordinates at) {
    int columns = (int) Math.ceil(Math.sqrt(2 * lattice.topLayer() + 1));
    int layer = lattice.topLayer() - at.v();
    int column = layer % columns;
    int row = layer / columns;
    return Point2D.of(
        at.z() - (at.x() + at.y()) / 2.0 + column * (3.0 * lattice.size() + 1),
        (at.x() - at.y()) * Math.sqrt(3) / 2
            + row * (Math.sqrt(3) * (2 * lattice.size() - 1) + 1.2));
  }

  private static List<Point2D> forceDirected(Topology topology) {
    Graph<Integer, DefaultEdge> graph = new Pseudograph<>(DefaultEdge.class);
    IntStream.range(0, topology.nodes()).forEach(graph::addVertex);
    topology.links().stream()
        .filter(link -> !link.spare() && link.a() != link.b())
        .forEach(link -> graph.addEdge(link.a(), link.b()));
    double side = 1.5 * Math.sqrt(topology.nodes());
    // The algorithm's step sizes assume a drawing area of some hundreds of units.
    double scale = 100;
    LayoutModel2D<Integer> model = new MapLayoutModel2D<>(Box2D.of(side * scale, side * scale));
    int iterations =
        Math.max(10, Math.min(ITERATIONS, 50_000_000 / topology.nodes() / topology.nodes()));
    new FRLayoutAlgorithm2D<Integer, DefaultEdge>(iterations, 0.45, new Random(1))
        .layout(graph, model);
    return graph.vertexSet().stream()
        .map(model::get)
        .map(at -> Point2D.of(at.getX() / scale, at.getY() / scale))
        .toList();
  }
}
