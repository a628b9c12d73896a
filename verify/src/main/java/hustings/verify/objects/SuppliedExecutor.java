package hustings.verify.objects;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.Callable;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;

/** An executor with no thread, whose tasks are timers of the node that is running. */
final class SuppliedExecutor extends AbstractExecutorService implements ScheduledExecutorService {
  private final boolean ordered;
  private boolean shutDown;

  /** With {@code ordered}, it stands for one thread, and otherwise for several. */
  SuppliedExecutor(boolean ordered) {
    this.ordered = ordered;
  }

  boolean isOrdered() {
    return ordered;
  }

  ScheduledFuture<?> schedule(Runnable work, long min, long max) {
    if (min < 0 || max < min) {
      throw new IllegalArgumentException("there is no delay from " + min + " to " + max);
    }
    return add(new SuppliedTask<>(this, work, null, 0), min, max);
  }

  private <V> SuppliedTask<V> add(SuppliedTask<V> task, long min, long max) {
    if (shutDown) {
      throw new RejectedExecutionException("the executor has been shut down");
    }
    NodeHost.current().tasks.add(task, task.stem(), min, max);
    return task;
  }

  /** Rounded up, so that even the shortest wait lets time pass. */
  private static long millis(long delay, TimeUnit unit) {
    long whole = unit.toMillis(delay);
    return delay <= 0
        ? 0
        : whole < Long.MAX_VALUE && unit.convert(whole, TimeUnit.MILLISECONDS) < delay
            ? whole + 1
            : whole;
  }

  @Override
  public void execute(Runnable work) {
    Object unused =
        add(
            work instanceof SuppliedTask<?> submitted
                ? submitted
                : new SuppliedTask<>(this, work, null, 0),
            0,
            0);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Runnable work, T result) {
    return new SuppliedTask<>(this, work, result, 0);
  }

  @Override
  protected <T> RunnableFuture<T> newTaskFor(Callable<T> work) {
    return new SuppliedTask<>(this, work);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable work, long delay, TimeUnit unit) {
    return schedule(work, millis(delay, unit), millis(delay, unit));
  }

  @Override
  public <V> ScheduledFuture<V> schedule(Callable<V> work, long delay, TimeUnit unit) {
    return add(new SuppliedTask<>(this, work), millis(delay, unit), millis(delay, unit));
  }

  @Override
  public ScheduledFuture<?> scheduleAtFixedRate(
      Runnable work, long first, long period, TimeUnit unit) {
    if (period <= 0) {
      throw new IllegalArgumentException("the period must be above 0");
    }
    return add(
        new SuppliedTask<>(this, work, null, millis(period, unit)),
        millis(first, unit),
        millis(first, unit));
  }

  /** A task takes no time, so this is a fixed rate too. */
  @Override
  public ScheduledFuture<?> scheduleWithFixedDelay(
      Runnable work, long first, long delay, TimeUnit unit) {
    return scheduleAtFixedRate(work, first, delay, unit);
  }

  @Override
  public void shutdown() {
    shutDown = true;
    tasks().stream().filter(SuppliedTask::isPeriodic).forEach(task -> task.cancel(false));
  }

  @Override
  public List<Runnable> shutdownNow() {
    shutDown = true;
    List<SuppliedTask<?>> dropped = tasks();
    dropped.forEach(task -> task.cancel(false));
    return List.copyOf(dropped);
  }

  @Override
  public boolean isShutdown() {
    return shutDown;
  }

  @Override
  public boolean isTerminated() {
    return shutDown && tasks().isEmpty();
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) {
    if (!isTerminated()) {
      throw NodeHost.current().escape("waits for an executor");
    }
    return true;
  }

  private List<SuppliedTask<?>> tasks() {
    return NodeHost.current().tasks.of(this);
  }
}
