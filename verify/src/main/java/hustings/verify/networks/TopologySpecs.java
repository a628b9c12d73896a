package hustings.verify.networks;

import hustings.model.InvalidInputException;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a family and a size, such as {@code ring:5}, or a range of sizes, such as {@code
 * hive:2..8}.
 */
public final class TopologySpecs {
  /** How each family is written. */
  public static final List<String> FORMS =
      List.of(
          "ring:N",
          "path:N",
          "complete:N",
          "tree:N",
          "grid:WxH",
          "hypercube:D",
          "hive:T",
          "honeycomb:T",
          "honeycomb-3d:T",
          "honeycomb-torus:T",
          "random:N[:SEED[:DEGREE]]",
          "unit-disk:N[:SEED[:DEGREE]]",
          "all-graphs:N",
          "graph:N[:A-B,...]");

  private static final String SIZES = "(?<first>\\d+)(?:\\.\\.(?<last>\\d+))?";
  private static final String SEEDED = SIZES + "(?::(?<seed>-?\\d+)(?::(?<degree>\\d+))?)?";
  private static final Pattern LINK = Pattern.compile("(\\d+)-(\\d+)");

  /** A family with its counts of nodes and links at each size, known without building it. */
  private record Family(
      IntFunction<Topology> build, DoubleUnaryOperator nodes, DoubleUnaryOperator links) {}

  private final String spec;
  private final String family;
  private final String arguments;

  private TopologySpecs(String spec) {
    this.spec = spec;
    String[] parts = spec.replaceAll("\\s", "").toLowerCase(Locale.ROOT).split(":", 2);
    family = parts[0];
    arguments = parts.length > 1 ? parts[1] : "";
  }

  /**
   * The networks that a spec stands for, smallest first.
   *
   * @throws InvalidInputException before building any, if together they are past {@link Topology}'s
   *     limits
   */
  public static List<Topology> parse(String spec) {
    return InvalidInputException.building(new TopologySpecs(spec)::networks);
  }

  /** Whether the text up to any colon is the name of a family. */
  public static boolean namesFamily(String spec) {
    return !new TopologySpecs(spec).forms().isEmpty();
  }

  private List<Topology> networks() {
    return switch (family) {
      case "ring" -> sized(new Family(Topologies::ring, n -> n, n -> n));
      case "path" -> sized(new Family(Topologies::path, n -> n, n -> n - 1));
      case "tree" -> sized(new Family(Topologies::tree, n -> n, n -> n - 1));
      case "complete" -> sized(new Family(Topologies::complete, n -> n, n -> n * (n - 1) / 2));
      case "hypercube" ->
          sized(
              new Family(Topologies::hypercube, d -> Math.pow(2, d), d -> d * Math.pow(2, d - 1)));
      case "hive" -> lattices(Lattice.Shape.HIVE);
      case "honeycomb" -> lattices(Lattice.Shape.HONEYCOMB);
      case "honeycomb-3d" -> lattices(Lattice.Shape.HONEYCOMB_3D);
      case "honeycomb-torus" ->
          sized(new Family(Topologies::honeycombTorus, t -> 6 * t * t, t -> 9 * t * t));
      case "random", "unit-disk" -> seeded();
      case "grid" -> grids();
      case "all-graphs" -> allGraphs();
      case "graph" -> List.of(graph());
      default ->
          throw new InvalidInputException(
              "unknown topology '" + spec + "'; give one of " + String.join(", ", FORMS));
    };
  }

  /** A lattice reaches the limit on nodes before that on links. */
  private List<Topology> lattices(Lattice.Shape shape) {
    return sized(
        new Family(
            size -> Topologies.lattice(shape, size),
            t -> 6 * t * t * (shape == Lattice.Shape.HONEYCOMB ? 1 : 2 * t - 1),
            t -> 0));
  }

  private List<Topology> seeded() {
    Matcher match = match(SEEDED);
    boolean connected = family.equals("random");
    int usual = connected ? RandomGraphs.CONNECTED_DEGREE : RandomGraphs.UNIT_DISK_DEGREE;
    int degree = match.group("degree") == null ? usual : number(match.group("degree"));
    long seed = seed(Objects.requireNonNullElse(match.group("seed"), "1"));
    IntFunction<Topology> build =
        connected
            ? nodes -> RandomGraphs.connected(nodes, seed, degree)
            : nodes -> RandomGraphs.unitDisk(nodes, seed, degree);
    return each(
        match, new Family(build, n -> n, n -> RandomGraphs.connectedLinks((long) n, degree)));
  }

  /** One size alone, or a range, gives squares. */
  private List<Topology> grids() {
    if (arguments.contains("x")) {
      Matcher match = match("(\\d+)x(\\d+)");
      return List.of(Topologies.grid(number(match.group(1)), number(match.group(2))));
    }
    return sized(new Family(n -> Topologies.grid(n, n), n -> n * n, n -> 2 * n * (n - 1)));
  }

  private List<Topology> allGraphs() {
    Matcher match = match(SIZES);
    return match.group("last") == null
        ? AllGraphs.upTo(last(match))
        : AllGraphs.between(number(match.group("first")), last(match));
  }

  private Topology graph() {
    Matcher match = match("(\\d+)(?::(.+))?");
    List<int[]> pairs = new ArrayList<>();
    for (String text : match.group(2) == null ? new String[0] : match.group(2).split(",", -1)) {
      Matcher link = LINK.matcher(text);
      if (!link.matches()) {
        throw malformed();
      }
      pairs.add(new int[] {number(link.group(1)), number(link.group(2))});
    }
    return AllGraphs.of(number(match.group(1)), pairs);
  }

  private List<Topology> sized(Family sizes) {
    return each(match(SIZES), sizes);
  }

  private List<Topology> each(Matcher match, Family sizes) {
    int first = number(match.group("first"));
    int last = last(match);
    double nodes = 0;
    double links = 0;
    for (long size = first; size <= last; size++) {
      nodes += sizes.nodes().applyAsDouble((double) size);
      links += sizes.links().applyAsDouble((double) size);
      if (nodes > Topology.MAX_NODES || links > Topology.MAX_LINKS) {
        throw new InvalidInputException(
            String.format(
                Locale.ROOT,
                "%s is too large: the limit is %,d nodes and %,d links%s",
                spec,
                Topology.MAX_NODES,
                Topology.MAX_LINKS,
                first < last ? ", for a whole range together" : ""));
      }
    }
    return IntStream.rangeClosed(first, last).mapToObj(sizes.build()).toList();
  }

  private int last(Matcher match) {
    int first = number(match.group("first"));
    int last = match.group("last") == null ? first : number(match.group("last"));
    if (last < first) {
      throw new InvalidInputException(
          "the range " + spec + " is empty; put the smaller size first");
    }
    return last;
  }

  /** A number past an int is past every limit too, so the cast may saturate. */
  private static int number(String digits) {
    return (int) Double.parseDouble(digits);
  }

  private long seed(String digits) {
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException e) {
      throw new InvalidInputException("the seed in " + spec + " does not fit in 64 bits", e);
    }
  }

  private Matcher match(String pattern) {
    Matcher match = Pattern.compile(pattern).matcher(arguments);
    if (!match.matches()) {
      throw malformed();
    }
    return match;
  }

  private List<String> forms() {
    return FORMS.stream().filter(form -> form.startsWith(family + ":")).toList();
  }

  private InvalidInputException malformed() {
    return new InvalidInputException(
        "cannot read topology '"
            + spec
            + "'; write it as "
            + forms().get(0)
            + ", in whole numbers");
  }
}
