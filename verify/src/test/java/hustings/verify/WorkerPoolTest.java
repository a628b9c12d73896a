package hustings.verify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
  @Test
  void everyWorkerTakesPartAndNoOtherDoes() {
    Phaser allAtWork = new Phaser(3);
    Map<Integer, Integer> workerByItem = new ConcurrentHashMap<>();
    try (WorkerPool pool = new WorkerPool(3, 10)) {
      pool.forEach(
          6,
          10,
          (worker, item) -> {
            assertThat(workerByItem.put(item, worker)).isNull();
            assertThatNoException()
                .isThrownBy(
                    () ->
                        allAtWork.awaitAdvanceInterruptibly(
                            allAtWork.arrive(), 1, TimeUnit.MINUTES));
          });
    }
    assertThat(workerByItem.values()).containsExactlyInAnyOrder(0, 0, 1, 1, 2, 2);
  }

  @Test
  void littleWorkStaysOnTheCallersThread() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    try (WorkerPool pool = new WorkerPool(3, 10)) {
      pool.forEach(1000, 9, (worker, item) -> threads.add(Thread.currentThread()));
    }
    assertThat(threads).containsExactly(Thread.currentThread());
  }
}
