package hustings.verify.jpf.driver;

import hustings.model.Algorithm;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for {@link hustings.model.network.SharedData}, which JPF cannot run. The engine that
 * goes before JPF has watched the same handlers.
 */
public final class Unwatched {
  private static final Unwatched NOTHING = new Unwatched();

  private Unwatched() {}

  public static Unwatched of(Algorithm<?, ?> algorithm, @Nullable Unwatched earlier) {
    return NOTHING;
  }

  public void requireUnchanged() {}
}
