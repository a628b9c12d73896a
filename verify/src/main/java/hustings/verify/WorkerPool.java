package hustings.verify;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A few threads, the caller's being one, that share out numbered items. They start on first use.
 */
public final class WorkerPool implements AutoCloseable {
  /** Work on one item, by a worker numbered from 0. */
  public interface Task {
    void run(int worker, int item);
  }

  private final int size;
  private final long worthSharing;
  private final ExecutorService pool;

  public WorkerPool(int size) {
    this(size, 0);
  }

  /** A pool that leaves less than so much work to the caller's thread alone. */
  public WorkerPool(int size, long worthSharing) {
    this.size = size;
    this.worthSharing = worthSharing;
    pool = Executors.newFixedThreadPool(Math.max(1, size - 1), Watchdog.threads());
  }

  public int size() {
    return size;
  }

  /** Runs a task for each item and waits for all. What a task throws is thrown here. */
  public void forEach(int items, Task task) {
    forEach(items, Long.MAX_VALUE, task);
  }

  public void forEach(int items, long work, Task task) {
    AtomicInteger next = new AtomicInteger();
    AtomicReference<Throwable> failure = new AtomicReference<>();
    List<CompletableFuture<Void>> others = new ArrayList<>();
    for (int worker = 1; worker < size && work >= worthSharing; worker++) {
      int self = worker;
      others.add(CompletableFuture.runAsync(() -> drain(self, items, next, task, failure), pool));
    }
    drain(0, items, next, task, failure);
    others.forEach(CompletableFuture::join);
    if (failure.get() instanceof Error error) {
      throw error;
    } else if (failure.get() instanceof RuntimeException exception) {
      throw exception;
    }
  }

  private static void drain(
      int worker, int items, AtomicInteger next, Task task, AtomicReference<Throwable> failure) {
    try {
      for (int item = next.getAndIncrement(); item < items; item = next.getAndIncrement()) {
        task.run(worker, item);
      }
    } catch (RuntimeException | Error e) {
      failure.compareAndSet(null, e);
      next.set(items);
    }
  }

  @Override
  public void close() {
    pool.shutdown();
  }
}
