package hustings.verify.explore;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Transitions of the calm, stored so that its cycles can be worked on. States are numbered from 0,
 * and the edges of one event's outcomes are adjacent.
 */
final class CalmGraph {
  /** Stands for a state that the search did not expand. */
  static final int UNKNOWN = -1;

  final int size;
  private final IntUnaryOperator names;
  private final IntUnaryOperator permutations;
  private final int[] firstEdge;
  private final int[] targets;

  /** Twice the label, plus 1 if the edge is another outcome of the event before it. */
  private final int[] labels;

  /** Null if all are the identity. */
  private final short @Nullable [] renamings;

  /** Edges, in the order of the states that they leave. */
  static final class Edges {
    private int[] targets = new int[8];
    private int[] labels = new int[8];
    private short @Nullable [] renamings;
    int size;

    void add(int target, int label, boolean sameEvent, int renaming) {
      if (size == targets.length) {
        targets = Arrays.copyOf(targets, 2 * size);
        labels = Arrays.copyOf(labels, 2 * size);
        renamings = renamings == null ? null : Arrays.copyOf(renamings, 2 * size);
      }
      if (renaming != Automorphisms.IDENTITY) {
        renamings = renamings == null ? new short[targets.length] : renamings;
        renamings[size] = (short) renaming;
      }
      targets[size] = target;
      labels[size++] = 2 * label + (sameEvent ? 1 : 0);
    }
  }

  /**
   * Joins lists of edges.
   *
   * @param firstEdge for each state and one more, the number of edges before its own
   */
  CalmGraph(
      IntUnaryOperator names, IntUnaryOperator permutations, int[] firstEdge, Edges... lists) {
    this.names = names;
    this.permutations = permutations;
    this.firstEdge = firstEdge;
    size = firstEdge.length - 1;
    targets = new int[firstEdge[size]];
    labels = new int[targets.length];
    renamings =
        Arrays.stream(lists).anyMatch(list -> list.renamings != null)
            ? new short[targets.length]
            : null;
    int edge = 0;
    for (Edges list : lists) {
      System.arraycopy(list.targets, 0, targets, edge, list.size);
      System.arraycopy(list.labels, 0, labels, edge, list.size);
      if (list.renamings != null && renamings != null) {
        System.arraycopy(list.renamings, 0, renamings, edge, list.size);
      }
      edge += list.size;
    }
  }

  /** A state's name in {@link Visited}. */
  int name(int state) {
    return names.applyAsInt(state);
  }

  /** Which image of the named state it is. */
  int permutation(int state) {
    return permutations.applyAsInt(state);
  }

  int edges() {
    return targets.length;
  }

  /** The state's edges run from here to the next state's first. */
  int firstEdge(int state) {
    return firstEdge[state];
  }

  int target(int edge) {
    return targets[edge];
  }

  int label(int edge) {
    return labels[edge] >> 1;
  }

  /** The permutation that takes the target to where the event really leads. */
  int renaming(int edge) {
    return renamings == null ? Automorphisms.IDENTITY : renamings[edge];
  }

  /** Whether time passes on it, or a round begins. */
  boolean isTimed(int edge) {
    return labels[edge] < 0;
  }

  /** The first edge of this one's event. */
  int event(int edge) {
    int first = edge;
    while ((labels[first] & 1) != 0) {
      first--;
    }
    return first;
  }

  /** The first edge past the other outcomes of this one's event. */
  int nextEvent(int edge) {
    int next = edge + 1;
    while (next < labels.length && (labels[next] & 1) != 0) {
      next++;
    }
    return next;
  }
}
