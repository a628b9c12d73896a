package hustings.verify;

import hustings.model.network.Configuration;

/**
 * What a result speaks of.
 *
 * @param extra whether it is a sample beyond its job's scope, whose passing weakens no verdict
 */
public record Scope(String words, boolean extra) {
  public static Scope of(String words) {
    return new Scope(words, false);
  }

  public static Scope of(Configuration configuration) {
    return of(Scopes.describe(configuration));
  }

  /** The same, with one more clause. */
  public Scope and(String clause) {
    return new Scope(words + "; " + clause, extra);
  }
}
