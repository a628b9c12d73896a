package hustings.verify.objects;

import hustings.verify.protocol.Question;
import java.util.Random;

/**
 * Draws by the checker's coins. It also takes the place of {@link
 * java.util.concurrent.ThreadLocalRandom} in a node's code, which need not name it.
 */
public final class SuppliedRandom extends Random {
  private static final long serialVersionUID = 1L;
  private static final int MOST_TRIED = 16;
  private static final SuppliedRandom ONLY = new SuppliedRandom();

  private SuppliedRandom() {
    super(0);
  }

  public static SuppliedRandom current() {
    return ONLY;
  }

  /** The least, the middle or the greatest value. */
  private static int sample() {
    return (int) NodeHost.current().ask(new Question(3, true, ""));
  }

  @Override
  public long nextLong(long origin, long bound) {
    if (origin >= bound) {
      throw new IllegalArgumentException("bound must be greater than origin");
    }
    long values = bound - origin;
    if (values > 0 && values <= MOST_TRIED) {
      return values == 1 ? origin : origin + NodeHost.current().ask(Question.coin((int) values));
    }
    return new long[] {origin, origin + (values >>> 1), bound - 1}[sample()];
  }

  @Override
  public long nextLong(long bound) {
    return nextLong(0, bound);
  }

  @Override
  public long nextLong() {
    return new long[] {Long.MIN_VALUE, 0, Long.MAX_VALUE}[sample()];
  }

  @Override
  public int nextInt(int origin, int bound) {
    return (int) nextLong(origin, bound);
  }

  @Override
  public int nextInt(int bound) {
    return nextInt(0, bound);
  }

  @Override
  public int nextInt() {
    return (int) nextLong(Integer.MIN_VALUE, Integer.MAX_VALUE + 1L);
  }

  @Override
  public boolean nextBoolean() {
    return nextInt(2) == 1;
  }

  @Override
  public double nextDouble() {
    return new double[] {0, 0.5, Math.nextDown(1.0)}[sample()];
  }

  @Override
  public float nextFloat() {
    return new float[] {0, 0.5f, Math.nextDown(1f)}[sample()];
  }

  @Override
  public synchronized double nextGaussian() {
    throw NodeHost.current().escape("draws from a normal distribution");
  }

  @Override
  public void nextBytes(byte[] bytes) {
    throw NodeHost.current().escape("draws random bytes");
  }

  @Override
  public synchronized void setSeed(long seed) {
    // The constructor calls this too.
    if (ONLY != null) {
      throw NodeHost.current()
          .escape("seeds a generator after making it; give the seed to its constructor");
    }
  }
}
