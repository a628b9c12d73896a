package hustings.verify.sweep;

import hustings.verify.Fingerprint;
import hustings.verify.Limits;
import hustings.verify.Result;
import java.util.Map;

/**
 * Numbered items, such as the configurations of a sweep, that can be checked in any order or place.
 */
public interface Job {

  /** The whole job in words. */
  String scope();

  /** What the items are called, in the plural. It names the figure that counts them. */
  String unit();

  long size();

  /**
   * All but the scope that any item's result may depend on, such as a {@link Fingerprint} of the
   * code, under names for the user. Stored results are used only for a job whose identity is the
   * same.
   */
  Map<String, String> identity();

  /** Checks one item. It may be called from several threads. */
  Result run(long item, Limits limits);
}
