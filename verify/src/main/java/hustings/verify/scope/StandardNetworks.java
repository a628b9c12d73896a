package hustings.verify.scope;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The networks to use where the user names none. */
public final class StandardNetworks {
  private static final String STAR_OF_4 = "graph:4:0-1,0-2,0-3";

  private StandardNetworks() {}

  /**
   * The kind to choose from. A quorum is counted over direct links, so it gets them all if it can.
   */
  public static Networks kind(Spec spec) {
    boolean general = spec.networks() == Networks.ANY || spec.networks() == Networks.CONNECTED;
    return spec.quorum() && general ? Networks.COMPLETE : spec.networks();
  }

  /** One small network, of so many nodes if that is known. */
  public static NetworkList usual(Algorithm<?, ?> algorithm, OptionalInt nodes) {
    // Size 2 puts a million inputs to a program for each id order.
    int hiveNodes = nodes.orElse(algorithm instanceof ExternalAlgorithm ? 6 : 72);
    return NetworkList.of(
        switch (kind(algorithm.spec())) {
          case ONE_WAY_RING, RING, CONNECTED, ANY -> "ring:" + nodes.orElse(4);
          case COMPLETE -> "complete:" + nodes.orElse(3);
          case HIVE -> "hive:" + (hiveNodes == 6 ? 1 : 2);
        });
  }

  /** The networks for a list of ids. */
  static NetworkList withNodes(Algorithm<?, ?> algorithm, Networks kind, int nodes) {
    if (nodes < 3 || (kind != Networks.CONNECTED && kind != Networks.ANY)) {
      return usual(algorithm, OptionalInt.of(nodes));
    }
    return nodes == 3
        ? NetworkList.of("path:3", "ring:3")
        : NetworkList.of("path:" + nodes, "tree:" + nodes, "ring:" + nodes);
  }

  /** Networks in steps of growing cost. Each step's name covers those before it too. */
  static List<NetworkList> steps(Networks kind) {
    return switch (kind) {
      case ONE_WAY_RING, RING -> sizes("ring", 7);
      case COMPLETE -> sizes("complete", 5);
      case HIVE -> sizes("hive", 2);
      case CONNECTED, ANY -> graphs(kind);
    };
  }

  /** Networks that are only ever sampled. Ids from 0 have two digits on 11 nodes. */
  static NetworkList larger(Networks kind) {
    return switch (kind) {
      case ONE_WAY_RING, RING -> NetworkList.of("ring:8", "ring:11", "ring:16", "ring:32");
      case COMPLETE -> NetworkList.of("complete:6", "complete:11");
      case HIVE -> NetworkList.of("hive:3");
      case CONNECTED, ANY -> NetworkList.of("tree:7", "path:8", "random:9", "grid:4x3");
    };
  }

  /** Whether a step completes the networks of its size. */
  static boolean endsItsSize(Networks kind, NetworkList step) {
    return (kind != Networks.CONNECTED && kind != Networks.ANY) || step.last().isComplete();
  }

  private static List<NetworkList> sizes(String family, int largest) {
    return IntStream.rangeClosed(1, largest)
        .mapToObj(
            size ->
                NetworkList.of(family + ":" + size)
                    .named(family + (size == 1 ? ":" : ":1..") + size))
        .toList();
  }

  /** One graph of each shape, since the id orders stand for its other labellings. */
  private static List<NetworkList> graphs(Networks kind) {
    String upTo = (kind == Networks.ANY ? "" : "connected ") + "graphs of up to ";
    String four =
        kind == Networks.ANY ? upTo + "3 nodes and connected ones of 4" : upTo + "4 nodes";
    return Stream.of(
            NetworkList.of("path:1"),
            NetworkList.of("graph:2", "path:2").named(upTo + "2 nodes"),
            NetworkList.of("graph:3", "graph:3:0-1", "path:3", "ring:3").named(upTo + "3 nodes"),
            NetworkList.of("path:4", STAR_OF_4, "ring:4")
                .named(upTo + "3 nodes, and the trees and ring of 4"),
            NetworkList.of(STAR_OF_4 + ",1-2", STAR_OF_4 + ",1-2,2-3", "complete:4").named(four),
            NetworkList.of("path:5", "tree:5", "graph:5:0-1,0-2,0-3,0-4", "ring:5")
                .named(four + ", and the trees and ring of 5"))
        .map(step -> step.only(kind::accepts))
        .toList();
  }
}
