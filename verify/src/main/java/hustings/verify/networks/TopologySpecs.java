package hustings.verify.networks;

import hustings.model.InvalidInputException;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Reads a family and a size, such as {@code ring:5}, or a range of sizes, such as {@code
 * hive:2..8}.
 */
public final class TopologySpecs {
  private static final Pattern SPEC =
      Pattern.compile("([a-z0-9-]+):(\\d{1,9})(?:\\.\\.(\\d{1,9}))?");

  private static final Map<String, IntFunction<Topology>> FAMILIES =
      Map.of(
          "ring", Topologies::ring,
          "path", Topologies::path,
          "complete", Topologies::complete,
          "hive", Topologies::hive,
          "honeycomb", Topologies::honeycomb);

  private TopologySpecs() {}

  /** The networks that a spec stands for, smallest first. */
  public static List<Topology> parse(String spec) {
    Matcher matcher = SPEC.matcher(spec);
    IntFunction<Topology> family = matcher.matches() ? FAMILIES.get(matcher.group(1)) : null;
    if (family == null) {
      throw new InvalidInputException(
          "unknown topology '"
              + spec
              + "'; give FAMILY:SIZE with one of "
              + new TreeSet<>(FAMILIES.keySet()));
    }
    int first = Integer.parseInt(matcher.group(2));
    int last = matcher.group(3) == null ? first : Integer.parseInt(matcher.group(3));
    return IntStream.rangeClosed(first, last).mapToObj(family).toList();
  }
}
