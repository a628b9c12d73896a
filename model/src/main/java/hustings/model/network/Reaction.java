package hustings.model.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One handler call and its result.
 *
 * @param violation what the call alone breaks: stability, exception or determinism
 */
public record Reaction(
    Actor before, Input input, Actor after, List<Send> sends, @Nullable Violation violation) {
  public boolean changesState() {
    return !Contents.equal(before.state(), after.state());
  }
}
