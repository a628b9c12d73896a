package hustings.model.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The coins that one handler call tossed, followed by the delays that it drew for its timers.
 *
 * @param tosses how many of the values are coins
 * @param next how the values of the call's next outcome begin, or null after the last
 */
public record Choices(List<Long> values, int tosses, @Nullable List<Long> next) {
  public static final Choices NONE = new Choices(List.of(), 0, null);

  /** The values of {@code choose} alone. */
  public List<Long> coins() {
    return values.subList(0, tosses);
  }
}
