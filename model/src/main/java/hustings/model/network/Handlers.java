package hustings.model.network;

import hustings.model.Algorithm;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import java.util.Objects;
import java.util.OptionalLong;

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

  static NodeState initial(NodeView self) {
    Configuration configuration = self.configuration();
    try {
      return usable(configuration.algorithm().initial(self));
    } catch (HaltException e) {
      throw e;
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      throw new InvalidInputException(
          configuration.spec().name()
              + " has no initial state for "
              + configuration.describe(self.index())
              + ": "
              + e,
          e);
    }
  }

  /** The state after an input, or {@link Failed}. */
  static NodeState next(NodeView self, NodeState state, Input input, Outbox<Object> out) {
    try {
      return usable(call(self.configuration().algorithm(), self, state, input, out));
    } catch (HaltException e) {
      throw e;
    } catch (Overrun e) {
      return new Failed(Property.BOUND, String.valueOf(e.getMessage()));
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      return new Failed(Property.EXCEPTION, "threw " + e);
    }
  }

  /** Calls the one handler that an input is for, with none of the checks of {@link Actor#react}. */
  public static NodeState call(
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
    return state;
  }
}
