package hustings.verify.ids;

import hustings.verify.ids.IdUsage.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells ids from other longs. A place is a field, parameter, local or operand. Two places are
 * joined if a long passes between them or their longs are compared, and all that is joined to
 * {@link #ID} holds ids.
 */
final class LongFlow {
  /** The nodes' ids, and every long that is boxed, in an array, or given to a lambda or the JDK. */
  static final String ID = "id";

  record Use(String place, Level level, String words) {}

  private final Map<String, String> parents = new HashMap<>();
  private final List<Use> uses = new ArrayList<>();

  void join(String one, String other) {
    String root = root(one);
    if (!root.equals(root(other))) {
      parents.put(root, root(other));
    }
  }

  boolean holdsIds(String place) {
    return root(place).equals(root(ID));
  }

  void use(String place, Level level, String words) {
    uses.add(new Use(place, level, words));
  }

  /** The first use of an id at the highest level. */
  Use furthest() {
    Use furthest = new Use(ID, Level.COPIED, "");
    for (Use use : uses) {
      if (use.level.compareTo(furthest.level) > 0 && holdsIds(use.place)) {
        furthest = use;
      }
    }
    return furthest;
  }

  private String root(String place) {
    String root = place;
    for (String parent = parents.get(root); parent != null; parent = parents.get(root)) {
      root = parent;
    }
    return root;
  }
}
