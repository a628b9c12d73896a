package hustings.model;

import java.util.ArrayList;
import java.util.List;

/** What may go wrong in a network. An algorithm declares those that it survives. */
public enum Fault {
  /** Messages on one link overtake each other. */
  REORDERING,
  LOSS("loss", "losses", "Up to K messages are lost.", false),
  DUPLICATE("duplicate", "duplicates", "Up to K messages are duplicated.", false),
  /** A node stops. Its last messages still arrive, and then its neighbours are told. */
  CRASH("crash", "crashes", "Up to K nodes crash.", true),
  /** A crashed node restarts with only what it had on disk. */
  RECOVERY("recovery", "recoveries", "Up to K crashed nodes restart.", true),
  /** A link fails or forms, or a node leaves or joins. */
  CHANGE(
      "change",
      "changes",
      "Up to K times, a link fails or forms, or a node leaves or joins.",
      true),
  /** A link silently stops working in one direction or both, or a group is cut off. It may heal. */
  CUT("cut", "cuts", "Up to K times, a link or a group is silently cut, one way or both.", true),
  /** One link is down, or one node has crashed, before the election begins. */
  PRIOR_DAMAGE;

  /** The kinds that happen during a run, and have a budget. */
  public static final List<Fault> COUNTED = counted();

  private final String singular;
  private final String plural;
  private final String budgetHelp;
  private final boolean structural;

  Fault() {
    this("", "", "", false);
  }

  Fault(String singular, String plural, String budgetHelp, boolean structural) {
    this.singular = singular;
    this.plural = plural;
    this.budgetHelp = budgetHelp;
    this.structural = structural;
  }

  private static List<Fault> counted() {
    List<Fault> kinds = new ArrayList<>();
    for (Fault kind : values()) {
      if (!kind.plural.isEmpty()) {
        kinds.add(kind);
      }
    }
    return List.copyOf(kinds);
  }

  /** The name of a counted kind's budget, as an option and in files. */
  public String plural() {
    return plural;
  }

  /** What a budget of K allows, in the help for its option. */
  public String budgetHelp() {
    return budgetHelp;
  }

  /** So many of a counted kind, in words. */
  public String words(int count) {
    return count + " " + (count == 1 ? singular : plural);
  }

  /** Whether it changes which nodes or links there are. */
  public boolean isStructural() {
    return structural;
  }
}
