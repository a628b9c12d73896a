package hustings.verify.program;

import hustings.model.HaltException;
import hustings.verify.Scopes;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import org.jspecify.annotations.Nullable;

/**
 * The outside program crashed, hung or broke the protocol. The message has several lines, and tells
 * the schedule if there is one.
 */
public final class BrokenProgramException extends HaltException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_STEPS_TOLD = 200;

  private final String reason;
  private final transient @Nullable Trace trace;

  public BrokenProgramException(String reason) {
    super(reason, null);
    this.reason = reason;
    trace = null;
  }

  BrokenProgramException(String reason, Trace trace) {
    super(
        String.join(
            "\n",
            reason,
            "Counterexample: " + Scopes.describe(trace.configuration()),
            Story.tell(trace, MOST_STEPS_TOLD)),
        null);
    this.reason = reason;
    this.trace = trace;
  }

  /** What the program did, without the schedule. */
  public String reason() {
    return reason;
  }

  /** An execution that ends with the input on which it failed, if one input is the cause. */
  public @Nullable Trace trace() {
    return trace;
  }
}
