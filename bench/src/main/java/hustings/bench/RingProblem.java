package hustings.bench;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** An algorithm on a FIFO ring with any starters. */
record RingProblem(String algorithm, int nodes, boolean reduced) implements Problem {
  static final String ONE_WAY = "chang-roberts";
  static final String TWO_WAY = "van-leeuwen-tan";

  @Override
  public List<String> arguments() {
    return List.of(algorithm, "--topology=ring:" + nodes, "--ids=" + ids());
  }

  /** The order that the models in {@code bench/models} build in. */
  private String ids() {
    return algorithm.equals(ONE_WAY)
        ? "descending"
        : IntStream.range(0, nodes)
            .mapToObj(node -> Integer.toString(node % 2 == 0 ? node / 2 + 1 : nodes - node / 2))
            .collect(Collectors.joining(","));
  }

  @Override
  public String promela() {
    return algorithm.replace('-', '_') + ".pml";
  }

  @Override
  public List<String> macros() {
    return List.of("-DN=" + nodes);
  }

  @Override
  public boolean partialOrder() {
    return reduced;
  }

  /** TLC's settings for {@code ChangRoberts.tla}. */
  String settings() {
    return "CONSTANT N = " + nodes + "\nINVARIANT OnlyTheMaximumWins";
  }

  @Override
  public String toString() {
    return algorithm + ", " + nodes + (reduced ? ", reduced" : "");
  }
}
