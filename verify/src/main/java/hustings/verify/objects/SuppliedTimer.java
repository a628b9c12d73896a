package hustings.verify.objects;

import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes the place of {@link java.util.Timer} in a node's code, which need not name it. */
public class SuppliedTimer {
  /** Takes the place of {@link java.util.TimerTask}. */
  public abstract static class Task implements Runnable {
    private @Nullable ScheduledFuture<?> future;
    private boolean used;

    public boolean cancel() {
      used = true;
      return future != null && future.cancel(false);
    }
  }

  private final SuppliedExecutor executor = new SuppliedExecutor(true);

  public SuppliedTimer() {}

  public SuppliedTimer(boolean daemon) {}

  public SuppliedTimer(String name) {}

  public SuppliedTimer(String name, boolean daemon) {}

  public void schedule(Task task, long delay) {
    claim(task, delay);
    task.future = executor.schedule(task, delay, TimeUnit.MILLISECONDS);
  }

  public void schedule(Task task, long delay, long period) {
    claim(task, delay);
    task.future = executor.scheduleAtFixedRate(task, delay, period, TimeUnit.MILLISECONDS);
  }

  public void scheduleAtFixedRate(Task task, long delay, long period) {
    schedule(task, delay, period);
  }

  public void cancel() {
    Object unused = executor.shutdownNow();
  }

  public int purge() {
    return 0;
  }

  private void claim(Task task, long delay) {
    if (delay < 0) {
      throw new IllegalArgumentException("Negative delay.");
    } else if (executor.isShutdown()) {
      throw new IllegalStateException("Timer already cancelled.");
    } else if (task.used) {
      throw new IllegalStateException("Task already scheduled or cancelled");
    }
    task.used = true;
  }
}
