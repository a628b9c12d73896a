package hustings.model.network;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;

/**
 * Who starts. If the algorithm declares that every node starts, those that need not start first
 * each do so in their own time.
 *
 * @param nodes the listed nodes, ascending; empty unless the mode is {@code LISTED}
 */
public record Starters(Mode mode, List<Integer> nodes) {
  public static final Starters ANY = new Starters(Mode.ANY, List.of());
  public static final Starters ALL = new Starters(Mode.ALL, List.of());

  /** How the starters are chosen. */
  public enum Mode {
    /** Each node may start, but never has to. */
    ANY,
    /** Every node that can starts, before any delivery. */
    ALL,
    /** Exactly the listed nodes start, before any delivery. */
    LISTED
  }

  public static Starters of(List<Integer> nodes) {
    return new Starters(Mode.LISTED, List.copyOf(new ArrayList<>(new TreeSet<>(nodes))));
  }

  public static Starters of(Integer... nodes) {
    return of(List.of(nodes));
  }
}
