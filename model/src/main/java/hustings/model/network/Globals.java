package hustings.model.network;

import java.util.ArrayList;
import java.util.List;

/**
 * The part of a global state that belongs to no node.
 *
 * @param turn under rounds, the node whose turn it is; {@link #BETWEEN_ROUNDS} otherwise
 * @param elected under final leadership, the leaders that were held when a node or link came or
 *     went, ascending: they stay valid
 * @param led who has led each term, ascending. The calm keeps only the latest term, so that its
 *     states do not multiply by their histories
 * @param cuts those that may yet heal
 */
public record Globals(
    Budget budget, int turn, List<Long> elected, List<Lead> led, List<Cut> cuts, Phase phase) {
  public static final int BETWEEN_ROUNDS = -1;

  /** A node has led in a term. */
  public record Lead(long term, int node) {}

  /**
   * How far the storm has got, where lossy links or terms make it differ from the calm in more than
   * its faults and timers.
   *
   * @param lateFor for how many more ticks the storm's messages may arrive; negative once they
   *     cannot
   * @param leftOut the nodes that cannot reach any node with a quorum
   */
  public record Phase(boolean storm, long lateFor, List<Integer> leftOut) {
    static final Phase STORM = new Phase(true, -1, List.of());
    static final Phase CALM = new Phase(false, -1, List.of());
  }

  static Globals initial(Configuration configuration) {
    boolean storm = configuration.conditions().lossy() || configuration.spec().hasTerms();
    return new Globals(
        configuration.conditions().budget(),
        BETWEEN_ROUNDS,
        List.of(),
        List.of(),
        List.of(),
        storm ? Phase.STORM : Phase.CALM);
  }

  /** Whether some fault, or the healing of one, may still happen. */
  public boolean allowsFaults() {
    return !budget.isSpent() || !cuts.isEmpty();
  }

  Globals with(Budget other) {
    return new Globals(other, turn, elected, led, cuts, phase);
  }

  Globals with(Phase other) {
    return new Globals(budget, turn, elected, led, cuts, other);
  }

  Globals withTurn(int other) {
    return new Globals(budget, other, elected, led, cuts, phase);
  }

  Globals withElected(List<Long> other) {
    return new Globals(budget, turn, other, led, cuts, phase);
  }

  Globals withCuts(List<Cut> other) {
    return new Globals(budget, turn, elected, led, other, phase);
  }

  Globals calmed(Phase calm) {
    return new Globals(Budget.NONE, turn, elected, latest(led), List.of(), calm);
  }

  public Globals with(Lead lead) {
    if (led.contains(lead)) {
      return this;
    }
    List<Lead> more = new ArrayList<>(led);
    int place = 0;
    while (place < more.size() && more.get(place).term() <= lead.term()) {
      place++;
    }
    more.add(place, lead);
    return new Globals(budget, turn, elected, phase.storm() ? more : latest(more), cuts, phase);
  }

  private static List<Lead> latest(List<Lead> all) {
    int first = all.size();
    while (first > 0 && all.get(first - 1).term() == all.get(all.size() - 1).term()) {
      first--;
    }
    return new ArrayList<>(all.subList(first, all.size()));
  }

  /** The index in {@link #led} of a second leader of some term, or -1. */
  public int secondLeader() {
    for (int index = 1; index < led.size(); index++) {
      if (led.get(index).term() == led.get(index - 1).term()) {
        return index;
      }
    }
    return -1;
  }
}
