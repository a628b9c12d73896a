package hustings.verify.objects;

import hustings.verify.protocol.Question;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadFactory;

/**
 * What a node's code calls in place of the JDK, once {@link Redirects} has rewritten it. Each
 * method but the last three has the name and type of the one that it replaces.
 */
public final class SuppliedCalls {
  /** When a run begins. Code takes a timestamp of 0 for long ago. */
  private static final long EPOCH = Instant.parse("2020-01-01T00:00:00Z").toEpochMilli();

  private static final class RunClock extends Clock {
    private final ZoneId zone;

    RunClock(ZoneId zone) {
      this.zone = zone;
    }

    @Override
    public ZoneId getZone() {
      return zone;
    }

    @Override
    public Clock withZone(ZoneId other) {
      return new RunClock(other);
    }

    @Override
    public Instant instant() {
      return Instant.ofEpochMilli(currentTimeMillis());
    }
  }

  private SuppliedCalls() {}

  public static long currentTimeMillis() {
    return EPOCH + NodeHost.current().ask(new Question(0, false, NodeClassLoader.caller()));
  }

  public static long nanoTime() {
    return currentTimeMillis() * 1_000_000;
  }

  public static Instant now() {
    return systemUTC().instant();
  }

  public static Clock systemUTC() {
    return system(ZoneOffset.UTC);
  }

  public static Clock systemDefaultZone() {
    return systemUTC();
  }

  public static Clock system(ZoneId zone) {
    return new RunClock(zone);
  }

  public static double random() {
    return SuppliedRandom.current().nextDouble();
  }

  public static void shuffle(List<?> list) {
    Collections.shuffle(list, SuppliedRandom.current());
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads) {
    return new SuppliedExecutor(threads <= 1);
  }

  public static ScheduledExecutorService newScheduledThreadPool(int threads, ThreadFactory unused) {
    return newScheduledThreadPool(threads);
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor() {
    return newScheduledThreadPool(1);
  }

  public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory unused) {
    return newScheduledThreadPool(1);
  }

  public static ExecutorService newFixedThreadPool(int threads) {
    return newScheduledThreadPool(threads);
  }

  public static ExecutorService newFixedThreadPool(int threads, ThreadFactory unused) {
    return newScheduledThreadPool(threads);
  }

  public static ExecutorService newSingleThreadExecutor() {
    return newScheduledThreadPool(1);
  }

  public static ExecutorService newSingleThreadExecutor(ThreadFactory unused) {
    return newScheduledThreadPool(1);
  }

  public static ExecutorService newCachedThreadPool() {
    return new SuppliedExecutor(false);
  }

  public static ExecutorService newCachedThreadPool(ThreadFactory unused) {
    return newCachedThreadPool();
  }

  /** Follows {@code new Random()}. */
  public static Random unseeded(Random unused) {
    return SuppliedRandom.current();
  }

  /** Comes before a call that no schedule can control. */
  @SuppressWarnings("DoNotCallSuggester")
  public static void escape(String deed) {
    throw NodeHost.current().escape(deed);
  }

  /** Ends the initializer of one of the user's own classes. */
  public static void initialized(Class<?> type) {
    NodeHost.current().type.statics.watch(type);
  }
}
