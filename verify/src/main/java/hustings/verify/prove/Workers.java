package hustings.verify.prove;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs numbered tasks on several threads, and fails just as a plain loop over them would. */
final class Workers implements AutoCloseable {
  private final int threads;
  private final ExecutorService pool = Executors.newCachedThreadPool();

  Workers(int threads) {
    this.threads = threads;
  }

  /** Runs the tasks from 0 to {@code count - 1}. If some throw, the lowest of them counts. */
  void run(int count, IntConsumer task) {
    Batch batch = new Batch(count, task);
    List<CompletableFuture<Void>> helpers = new ArrayList<>();
    for (int helper = 1; helper < Math.min(threads, count); helper++) {
      helpers.add(CompletableFuture.runAsync(batch::work, pool));
    }
    batch.work();
    helpers.forEach(CompletableFuture::join);
    batch.rethrow();
  }

  /** Like {@link #run}, with each task's result. */
  <T> List<T> map(int count, IntFunction<T> task) {
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    run(count, index -> results.set(index, task.apply(index)));
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  @Override
  public void close() {
    pool.shutdown();
  }

  private static final class Batch {
    private final IntConsumer task;
    private final AtomicInteger next = new AtomicInteger();
    private volatile int end;
    private @Nullable Throwable failure;

    Batch(int count, IntConsumer task) {
      this.task = task;
      end = count;
    }

    void work() {
      for (int index = next.getAndIncrement(); index < end; index = next.getAndIncrement()) {
        try {
          task.accept(index);
        } catch (RuntimeException | Error e) {
          failed(index, e);
        }
      }
    }

    private synchronized void failed(int index, Throwable cause) {
      if (index < end) {
        end = index;
        failure = cause;
      }
    }

    synchronized void rethrow() {
      if (failure instanceof RuntimeException exception) {
        throw exception;
      } else if (failure instanceof Error error) {
        throw error;
      }
    }
  }
}
