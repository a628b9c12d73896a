package hustings.verify.ids;

import hustings.model.Algorithm;
import java.util.Map;
import java.util.Set;

/**
 * What an algorithm's handlers, and all that they call, may do with ids. It errs towards more.
 *
 * @param where the line and the deed that give the level; empty if ids are only copied
 * @param contractCalls each method of {@code Node} and {@code Outbox} that is called, named as in
 *     {@code Outbox.send}, with a line that calls it
 * @param layout where states and messages keep their ids
 */
public record IdUsage(
    Level level, String where, Map<String, String> contractCalls, IdLayout layout) {
  /** Each level allows those before it. */
  public enum Level {
    COPIED,
    /** Tested for equality, so any renaming of the ids renames the executions. */
    EQUALITY,
    /** Compared for order, so only a renaming that keeps their order does. */
    ORDER,
    /** Anything else, or code that could not be followed. The other components are then partial. */
    INSPECTED
  }

  public static IdUsage of(Algorithm<?, ?> algorithm) {
    return new ReachableCode(algorithm).usage();
  }

  static IdUsage unknown(String why) {
    return new IdUsage(Level.INSPECTED, why, Map.of(), new IdLayout(Set.of(), true));
  }

  /** Whether only the order of ids matters, and never their values. */
  public boolean isOpaque() {
    return level != Level.INSPECTED;
  }
}
