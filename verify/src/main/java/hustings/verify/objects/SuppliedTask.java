package hustings.verify.objects;

import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Delayed;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A task of a {@link SuppliedExecutor}. Its fields are part of the node's state. */
final class SuppliedTask<V> implements RunnableScheduledFuture<V> {
  final SuppliedExecutor owner;

  /** In milliseconds, or 0 if it runs once. */
  final long period;

  /** The waiting tasks that must run before it. */
  final TreeSet<String> after = new TreeSet<>();

  String name = "";
  long longest;

  /** A {@link Runnable} or a {@link Callable}, until it is done. */
  private @Nullable Object work;

  private final boolean isCallable;
  private @Nullable V result;
  private boolean cancelled;

  SuppliedTask(SuppliedExecutor owner, Runnable work, @Nullable V result, long period) {
    this.owner = owner;
    this.work = work;
    this.result = result;
    this.period = period;
    isCallable = false;
  }

  SuppliedTask(SuppliedExecutor owner, Callable<V> work) {
    this.owner = owner;
    this.work = work;
    period = 0;
    isCallable = true;
  }

  /** What to call its timer: its class, or else the line that made it. */
  String stem() {
    Class<?> type = work == null ? Object.class : work.getClass();
    return type.isHidden() || type.isAnonymousClass()
        ? NodeClassLoader.caller()
        : type.getSimpleName();
  }

  /** What the work throws is not kept for {@link #get}, where it would mostly go unseen. */
  @Override
  @SuppressWarnings("unchecked") // The constructor took a Callable<V>.
  public void run() {
    if (work instanceof Callable<?> callable && isCallable) {
      try {
        result = (V) callable.call();
      } catch (Exception e) {
        throw NodeClass.<RuntimeException>unchecked(e);
      }
    } else if (work instanceof Runnable runnable) {
      runnable.run();
    }
    if (period == 0) {
      finish();
    } else if (owner.isShutdown()) {
      cancel(false);
    }
  }

  private void finish() {
    NodeHost.current().tasks.remove(this);
    work = null;
    name = "";
    longest = 0;
    after.clear();
  }

  @Override
  public boolean cancel(boolean interrupt) {
    if (isDone()) {
      return false;
    }
    cancelled = true;
    finish();
    return true;
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  @Override
  public boolean isDone() {
    return work == null;
  }

  @Override
  public boolean isPeriodic() {
    return period > 0;
  }

  @Override
  public @Nullable V get() {
    if (cancelled) {
      throw new CancellationException();
    } else if (!isDone()) {
      throw NodeHost.current()
          .escape("waits for a task, which cannot run before the handler returns");
    }
    return result;
  }

  @Override
  public @Nullable V get(long timeout, TimeUnit unit) {
    return get();
  }

  @Override
  public long getDelay(TimeUnit unit) {
    throw NodeHost.current().escape("asks how long a task has left");
  }

  @Override
  public int compareTo(Delayed other) {
    return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
  }
}
