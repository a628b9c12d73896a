package hustings.model.network;

import java.util.List;

/**
 * The part of a global state that belongs to no node.
 *
 * @param turn under rounds, the node whose turn it is; {@link #BETWEEN_ROUNDS} otherwise
 * @param elected under final leadership, the leaders that were held when a node or link came or
 *     went, ascending: they stay valid
 */
public record Globals(Budget budget, int turn, List<Long> elected) {
  public static final int BETWEEN_ROUNDS = -1;
}
