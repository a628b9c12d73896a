package hustings.model.network;

import hustings.model.Bound;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts an execution's messages against the algorithm's declared bound. */
public final class MessageCounter {
  private final Configuration configuration;
  private long messages;
  private long starts;
  private long faults;
  private boolean duplicated;
  private @Nullable String thrown;

  public MessageCounter(Configuration configuration) {
    this.configuration = configuration;
  }

  public void count(Outcome outcome) {
    Reaction reaction = outcome.reaction();
    messages += reaction == null ? 0 : reaction.sends().size();
    starts += outcome.event() instanceof Event.Start ? 1 : 0;
    faults += outcome.event().isStructural() ? 1 : 0;
    duplicated |= outcome.event() instanceof Duplicate;
  }

  public long messages() {
    return messages;
  }

  /** The bound for the starts and faults so far, or the largest long where none applies. */
  public long limit() {
    thrown = null;
    Optional<Bound> bound = configuration.spec().bound();
    if (bound.isEmpty() || duplicated || configuration.conditions().earlyTimeouts()) {
      return Long.MAX_VALUE;
    }
    Supplier<Long> formula =
        () -> bound.get().limit().messages(configuration.topology(), starts, faults);
    try {
      return Handlers.watched("the bound's formula", formula);
    } catch (Throwable e) {
      thrown = Handlers.blame(e, formula);
      return Long.MAX_VALUE;
    }
  }

  /** What the formula threw in the last {@link #limit}, if anything. */
  public @Nullable String thrown() {
    return thrown;
  }

  public @Nullable Violation violation() {
    long limit = limit();
    if (thrown != null) {
      return new Violation(Property.EXCEPTION, "the bound's formula threw " + thrown, List.of());
    } else if (messages <= limit) {
      return null;
    }
    String formula = configuration.spec().bound().orElseThrow().formula();
    return new Violation(
        Property.BOUND,
        messages + " messages were sent, but the bound is " + formula + " = " + limit,
        List.of());
  }
}
