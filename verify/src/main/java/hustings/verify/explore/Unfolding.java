package hustings.verify.explore;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Gives the end components of a search under a symmetry their real ids again. Among the states that
 * were kept, a loop may come back with the nodes exchanged, and so hide who starves or that the
 * leader changes. Each real end component is a renaming of one here.
 */
final class Unfolding {
  /** A state of the searched calm, and a permutation to apply to it. */
  private record Copy(int state, int permutation) {}

  private final List<Copy> copies = new ArrayList<>();
  private final Map<Copy, Integer> numbers = new HashMap<>();

  private Unfolding() {}

  /**
   * The graph of those components alone.
   *
   * @param renamings under how many of the first permutations to list each
   */
  static CalmGraph of(SearchedCalm calm, int renamings) {
    return new Unfolding().unfold(calm, renamings);
  }

  private CalmGraph unfold(SearchedCalm calm, int renamings) {
    CalmGraph kept = calm.graph;
    EndComponents components = new EndComponents(kept, edge -> true);
    for (int[] component : components.all()) {
      IntStream.range(0, renamings).forEach(each -> number(new Copy(component[0], each)));
    }
    CalmGraph.Edges edges = new CalmGraph.Edges();
    IntStream.Builder firstEdge = IntStream.builder().add(0);
    for (int next = 0; next < copies.size(); next++) {
      Copy from = copies.get(next);
      components
          .edges(from.state)
          .forEach(
              edge ->
                  edges.add(
                      number(
                          new Copy(
                              kept.target(edge),
                              calm.group.after(from.permutation, kept.renaming(edge)))),
                      calm.states.label(kept.label(edge), from.permutation),
                      kept.event(edge) != edge,
                      Automorphisms.IDENTITY));
      firstEdge.add(edges.size);
    }
    return new CalmGraph(
        copy -> kept.name(copies.get(copy).state),
        copy -> copies.get(copy).permutation,
        firstEdge.build().toArray(),
        edges);
  }

  private int number(Copy copy) {
    return numbers.computeIfAbsent(
        copy,
        fresh -> {
          copies.add(fresh);
          return copies.size() - 1;
        });
  }
}
