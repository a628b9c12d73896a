package hustings.bench;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An algorithm on a FIFO ring with any starters. */
record Problem(String algorithm, int nodes, boolean reduced) {
  static final String ONE_WAY = "chang-roberts";
  static final String TWO_WAY = "van-leeuwen-tan";

  /** The order that the models in {@code bench/models} build in. */
  String ids() {
    return algorithm.equals(ONE_WAY)
        ? "descending"
        : IntStream.range(0, nodes)
            .mapToObj(node -> Integer.toString(node % 2 == 0 ? node / 2 + 1 : nodes - node / 2))
            .collect(Collectors.joining(","));
  }

  @Override
  public String toString() {
    return algorithm + ", " + nodes + (reduced ? ", reduced" : "");
  }
}
