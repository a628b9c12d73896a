package hustings.verify.trace;

import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An execution from the initial state. Get one from {@link Replay}, which works out the violation.
 *
 * @param loopStart the index from which the events repeat for ever, or {@link #NO_LOOP}
 */
public record Trace(
    Configuration configuration, List<Event> events, int loopStart, @Nullable Violation violation) {
  public static final int NO_LOOP = -1;

  /** Whether an outside program fails on the last input. */
  public boolean breaksProgram() {
    return violation != null && violation.property() == Property.PROTOCOL;
  }

  public boolean loops() {
    return loopStart != NO_LOOP;
  }
}
