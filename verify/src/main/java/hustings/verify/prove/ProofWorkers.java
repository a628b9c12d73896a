package hustings.verify.prove;

import hustings.verify.WorkerPool;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** A {@link WorkerPool} that gives the same reason for an unclosed proof as one thread would. */
final class ProofWorkers implements AutoCloseable {
  private final WorkerPool pool;

  ProofWorkers(int threads) {
    pool = new WorkerPool(threads, 2);
  }

  /**
   * Runs the tasks from 0 to {@code count - 1}. If some do not close, the lowest of them counts.
   */
  void run(int count, IntConsumer task) {
    AtomicInteger lowest = new AtomicInteger(count);
    AtomicReferenceArray<UnclosedProofException> failures = new AtomicReferenceArray<>(count);
    pool.forEach(
        count,
        count,
        (worker, index) -> {
          try {
            if (index < lowest.get()) {
              task.accept(index);
            }
          } catch (UnclosedProofException e) {
            failures.set(index, e);
            lowest.accumulateAndGet(index, Math::min);
          }
        });
    if (lowest.get() < count) {
      throw failures.get(lowest.get());
    }
  }

  /** Like {@link #run}, with each task's result. */
  <T> List<T> map(int count, IntFunction<T> task) {
    AtomicReferenceArray<T> results = new AtomicReferenceArray<>(count);
    run(count, index -> results.set(index, task.apply(index)));
    return IntStream.range(0, count).mapToObj(results::get).toList();
  }

  @Override
  public void close() {
    pool.close();
  }
}
