package hustings.model.network;

import hustings.model.HaltException;
import hustings.model.Node;
import org.jspecify.annotations.Nullable;

/**
 * A thread that shows which call to an algorithm's code it is in, so that another can notice one
 * that never returns. The fields are plain because every handler call writes them; a thread that is
 * stuck has long since published its last write.
 */
public class HandlerThread extends Thread {
  private @Nullable Node node;
  private @Nullable Object task;
  private int calls;
  private volatile @Nullable HaltException halt;

  protected HandlerThread(Runnable work) {
    super(work);
  }

  /** Notes that the current thread goes into an algorithm's code. */
  static void enter(@Nullable Node node, Object task) {
    if (Thread.currentThread() instanceof HandlerThread thread) {
      thread.requireWanted();
      thread.node = node;
      thread.task = task;
      thread.calls++;
    }
  }

  static void leave() {
    if (Thread.currentThread() instanceof HandlerThread thread) {
      thread.task = null;
      thread.node = null;
      thread.requireWanted();
    }
  }

  private void requireWanted() {
    HaltException reason = halt;
    if (reason != null) {
      throw reason;
    }
  }

  /** The node that the call is for, if it is for one. */
  protected final @Nullable Node node() {
    return node;
  }

  /** The handler's {@link Input}, the name of some other code, or null between calls. */
  protected final @Nullable Object task() {
    return task;
  }

  /** Changes with each call. */
  protected final int calls() {
    return calls;
  }

  /** Makes the thread throw when it next enters or leaves an algorithm's code. */
  protected final void abandon(HaltException reason) {
    halt = reason;
    interrupt();
  }
}
