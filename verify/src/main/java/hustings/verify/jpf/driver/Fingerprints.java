package hustings.verify.jpf.driver;

import static hustings.model.network.Contents.mix;

import hustings.model.network.Channel;
import hustings.model.network.Contents;
import org.jspecify.annotations.Nullable;

/**
 * 64-bit hashes of values, the same inside JPF and outside it. A collision makes JPF miss a state
 * that the explorer, which is exact, has found; so it can cost a pass but cannot give one.
 */
public final class Fingerprints {
  private static final long ODD = 0x9e3779b97f4a7c15L;

  private Fingerprints() {}

  public static long of(@Nullable Object value) {
    return Contents.hash(value);
  }

  /** A global state's fingerprint is the sum of its globals', its actors' and its channels'. */
  public static long ofChannel(int node, int port, Channel channel) {
    boolean idle = channel.carries() && channel.size() == 0;
    return idle ? 0 : mix(of(channel) + ((long) node << 32) + port);
  }

  public static long pair(long first, long second) {
    return mix(mix(first + ODD) + second);
  }
}
