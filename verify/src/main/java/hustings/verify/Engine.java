package hustings.verify;

import hustings.model.network.Configuration;

/** A way to check every schedule of one configuration. It may be called from several threads. */
public interface Engine {
  /** Never says {@code holds} after a limit was hit, and never {@code violated} without a trace. */
  Result check(Configuration configuration, Limits limits);
}
