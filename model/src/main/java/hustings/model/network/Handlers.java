package hustings.model.network;

import hustings.model.Algorithm;
import hustings.model.HaltException;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Calls an algorithm's code, and turns what it throws into a value. */
public final class Handlers {
  private Handlers() {}

  /**
   * Stands for the state that a call did not give.
   *
   * @param what continues a sentence that begins with the node's name
   */
  record Failed(Property property, String what) implements NodeState {
    @Override
    public OptionalLong leader() {
      return OptionalLong.empty();
    }
  }

  /** A fresh node's state, or {@link Failed}. */
  static NodeState initial(NodeView self) {
    Algorithm<NodeState, Object> algorithm = self.configuration().algorithm();
    SharedData shared = self.configuration().shared();
    try {
      return callInitial(algorithm, self);
    } catch (Throwable e) {
      String thrown = blame(e, () -> callInitial(algorithm, self));
      return new Failed(Property.EXCEPTION, "threw " + thrown + ", in initial()");
    } finally {
      shared.requireUnchanged();
    }
  }

  /**
   * The state in which a node would restart, or {@link Failed}; null if that is just its initial
   * one.
   */
  static @Nullable NodeState stored(NodeView self, NodeState state) {
    Algorithm<NodeState, Object> algorithm = self.configuration().algorithm();
    Supplier<NodeState> restart = () -> usable(algorithm.restart(self, state));
    try {
      NodeState kept = state instanceof Failed ? null : watched("restart()", restart);
      return kept == null || Contents.equal(kept, initial(self)) ? null : kept;
    } catch (Throwable e) {
      return new Failed(Property.EXCEPTION, "threw " + blame(e, restart) + ", in restart()");
    }
  }

  /** The state after an input, or {@link Failed}. */
  static NodeState next(NodeView self, NodeState state, Input input, Effects out) {
    if (state instanceof Failed) {
      return state;
    }
    Algorithm<NodeState, Object> algorithm = self.configuration().algorithm();
    SharedData shared = self.configuration().shared();
    try {
      return call(algorithm, self, state, input, out);
    } catch (NoReply e) {
      return new Failed(Property.PROTOCOL, String.valueOf(e.getMessage()));
    } catch (BoundException e) {
      return new Failed(Property.BOUND, String.valueOf(e.getMessage()));
    } catch (Throwable e) {
      out.dropSends();
      Supplier<?> again =
          () ->
              call(
                  algorithm,
                  self,
                  state,
                  input,
                  new Effects(self, List.of(), input, out.choices().values(), Chance.LOWEST));
      return new Failed(Property.EXCEPTION, "threw " + blame(e, again));
    } finally {
      shared.requireUnchanged();
    }
  }

  /**
   * Describes what a call threw, or throws it on if the algorithm is not to blame. Memory runs out
   * for whoever asks last, so a call is blamed for that only if it happens again in a heap that is
   * mostly free.
   */
  public static String blame(Throwable thrown, Supplier<?> again) {
    if (thrown instanceof HaltException halt) {
      throw halt;
    } else if (thrown instanceof OutOfMemoryError error
        && !(isHeapFree() && runsOutOfMemory(again) && isHeapFree())) {
      throw error;
    }
    return describe(thrown);
  }

  private static boolean isHeapFree() {
    System.gc();
    Runtime runtime = Runtime.getRuntime();
    return runtime.totalMemory() - runtime.freeMemory() < runtime.maxMemory() / 2;
  }

  private static boolean runsOutOfMemory(Supplier<?> call) {
    try {
      Object unused = call.get();
      return false;
    } catch (OutOfMemoryError e) {
      return true;
    } catch (HaltException e) {
      throw e;
    } catch (Throwable e) {
      return false;
    }
  }

  /** A throwable in words, which are the same each time that a failed class is used. */
  public static String describe(Throwable thrown) {
    try {
      return watched("an exception's toString()", () -> words(thrown));
    } catch (Throwable e) {
      return thrown.getClass().getName();
    }
  }

  private static String words(Throwable thrown) {
    Throwable cause = thrown.getCause();
    if (thrown instanceof ExceptionInInitializerError && cause != null) {
      return Objects.requireNonNull(cause.toString());
    } else if (thrown instanceof NoClassDefFoundError
        && cause instanceof ExceptionInInitializerError) {
      // The JVM keeps only the text of the first failure.
      return String.valueOf(cause.getMessage())
          .replaceFirst("(?s)^Exception (.*) \\[in thread .*", "$1");
    }
    return Objects.requireNonNull(thrown.toString());
  }

  /** Runs some of an algorithm's code that is no handler, where a loop in it can be noticed. */
  public static <T> T watched(String name, Supplier<T> code) {
    HandlerThread.enter(null, name);
    try {
      return code.get();
    } finally {
      HandlerThread.leave();
    }
  }

  /** Calls {@code initial}, and lets through whatever it throws. */
  public static NodeState callInitial(Algorithm<NodeState, Object> algorithm, Node view) {
    HandlerThread.enter(view, "initial()");
    try {
      return usable(algorithm.initial(view));
    } finally {
      HandlerThread.leave();
    }
  }

  /** Calls the one handler that an input is for, and lets through whatever it throws. */
  public static NodeState call(
      Algorithm<NodeState, Object> algorithm,
      Node view,
      NodeState state,
      Input input,
      Outbox<Object> out) {
    HandlerThread.enter(view, input);
    try {
      return usable(dispatch(algorithm, view, state, input, out));
    } finally {
      HandlerThread.leave();
    }
  }

  private static NodeState dispatch(
      Algorithm<NodeState, Object> algorithm,
      Node view,
      NodeState state,
      Input input,
      Outbox<Object> out) {
    if (input instanceof Input.Receive receive) {
      return algorithm.receive(view, state, receive.port(), receive.message(), out);
    } else if (input instanceof Input.Notice notice) {
      return notice.up()
          ? algorithm.linkUp(view, state, notice.port(), out)
          : algorithm.linkDown(view, state, notice.port(), out);
    } else if (input instanceof Input.Timeout timeout) {
      return algorithm.timeout(view, state, timeout.name(), out);
    }
    return input instanceof Input.Start
        ? algorithm.start(view, state, out)
        : algorithm.round(view, state, out);
  }

  /** Asks for the opinion here, where a throw can still be blamed on the handler. */
  private static NodeState usable(NodeState state) {
    Objects.requireNonNull(state, "the state is null");
    Objects.requireNonNull(state.leader(), "the state's leader is null");
    boolean unused = state.candidate();
    long unusedTerm = state.term();
    return state;
  }
}
