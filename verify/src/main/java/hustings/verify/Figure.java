package hustings.verify;

/**
 * Something that a result counts.
 *
 * @param things what is counted, in the plural and in camel case, such as {@code localStates}
 */
public record Figure(Kind kind, String things) {
  public static final Figure STATES = total("states");
  public static final Figure LOCAL_EDGES = total("localEdges");
  public static final Figure RUNS = total("runs");

  /** The items that were tried beyond a job's scope. */
  public static final Figure SAMPLES = total("samples");

  /** How the items of a job make one count, and how that is shown. */
  public enum Kind {
    TOTAL(""),
    MAXIMUM("max"),
    /** 0 or 1 for each try, which adds up to the number of tries that had the things. */
    COVERAGE("with"),
    /** 1 if a {@code sometimes} property, whose name the things are, was true in some state. */
    WITNESS("sometimes ");

    private final String prefix;

    Kind(String prefix) {
      this.prefix = prefix;
    }
  }

  public static Figure total(String things) {
    return new Figure(Kind.TOTAL, things);
  }

  public static Figure witness(String property) {
    return new Figure(Kind.WITNESS, property);
  }

  /** The name in JSON, from which {@link #ofKey} gets the figure back. */
  public String key() {
    return kind == Kind.TOTAL || kind == Kind.WITNESS
        ? kind.prefix + things
        : kind.prefix + Character.toUpperCase(things.charAt(0)) + things.substring(1);
  }

  public static Figure ofKey(String key) {
    if (key.startsWith(Kind.WITNESS.prefix)) {
      return witness(key.substring(Kind.WITNESS.prefix.length()));
    }
    for (Kind kind : Kind.values()) {
      if (kind != Kind.TOTAL && key.matches(kind.prefix + "[A-Z0-9].*")) {
        int first = kind.prefix.length();
        return new Figure(
            kind, Character.toLowerCase(key.charAt(first)) + key.substring(first + 1));
      }
    }
    return total(key);
  }

  public long combine(long one, long other) {
    return switch (kind) {
      case TOTAL, COVERAGE -> one + other;
      case MAXIMUM, WITNESS -> Math.max(one, other);
    };
  }
}
