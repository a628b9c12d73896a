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
  private long untilLastChange;
  private boolean timed;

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
    untilLastChange = reaction != null && reaction.changesOpinion() ? messages : untilLastChange;
    timed |= outcome.event() instanceof Event.Elapse || outcome.event() instanceof Event.NextRound;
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
    if (bound.isEmpty()
        || !configuration.properties().judges(Property.BOUND)
        || duplicated
        || configuration.conditions().earlyTimeouts()) {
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

  /**
   * Judges the count so far. Heartbeats never end, so once time has passed only the messages up to
   * the last change of opinion count, unless the network has gone quiet.
   */
  public @Nullable Violation violation(boolean quiet) {
    long counted = timed && !quiet ? untilLastChange : messages;
    long limit = limit();
    if (thrown != null) {
      return new Violation(Property.EXCEPTION, "the bound's formula threw " + thrown, List.of());
    } else if (counted <= limit) {
      return null;
    }
    String formula = configuration.spec().bound().orElseThrow().formula();
    return new Violation(
        Property.BOUND,
        counted + " messages were sent, but the bound is " + formula + " = " + limit,
        List.of());
  }
}
