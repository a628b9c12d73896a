package hustings.model.network;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The coins that one handler call tossed, followed by the delays that it drew for its timers.
 *
 * @param tosses how many of the values come before the delays
 * @param reading which of those is no coin but the time, or -1 if the call did not read the clock
 * @param next how the values of the call's next outcome begin, or null after the last
 */
public record Choices(List<Long> values, int tosses, int reading, @Nullable List<Long> next) {
  public static final Choices NONE = new Choices(List.of(), 0, -1, null);

  /** The values of {@code choose} alone. */
  public List<Long> coins() {
    List<Long> coins = new ArrayList<>(values.subList(0, tosses));
    if (reading >= 0) {
      coins.remove(reading);
    }
    return coins;
  }

  /** The time that the call read, or -1. */
  public long time() {
    return reading < 0 ? -1 : values.get(reading);
  }
}
