package hustings.verify.objects;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The state after each exact history. Most inputs are replays, and reading the objects costs more
 * than running them. A history that was only merged with another is still read, so audits are
 * whole.
 */
final class KnownStates {
  private static final int MOST_KEPT = 100_000;

  /** One history. Its identity stands for all the inputs. */
  static final class Point {
    final @Nullable JsonNode state;

    private Point(@Nullable JsonNode state) {
      this.state = state;
    }
  }

  private record Step(@Nullable Point from, JsonNode input, List<Long> answers) {}

  private final Map<Step, Point> points = new ConcurrentHashMap<>();

  Point after(
      @Nullable Point from, JsonNode input, List<Long> answers, Supplier<@Nullable JsonNode> read) {
    Step step = new Step(from, input, List.copyOf(answers));
    Point known = points.get(step);
    if (known == null) {
      if (points.size() >= MOST_KEPT) {
        points.clear();
      }
      known = new Point(read.get());
      points.put(step, known);
    }
    return known;
  }
}
