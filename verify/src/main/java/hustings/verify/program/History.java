package hustings.verify.program;

import hustings.model.network.Input;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node's inputs since {@code init}. Histories share their beginnings. */
final class History {
  static final History EMPTY = new History(null, Input.START, 0);

  private final @Nullable History before;
  private final Input last;
  private final int length;

  private History(@Nullable History before, Input last, int length) {
    this.before = before;
    this.last = last;
    this.length = length;
  }

  History then(Input input) {
    return new History(this, input, length + 1);
  }

  int length() {
    return length;
  }

  /** Whether this was made from that very history by adding the input. */
  @SuppressWarnings("ReferenceEquality")
  boolean endsWith(History beginning, Input input) {
    return before == beginning && last.equals(input);
  }

  /** Whether this was made from that very history by adding any number of inputs. */
  @SuppressWarnings("ReferenceEquality")
  boolean beginsWith(History beginning) {
    History at = this;
    while (at.length > beginning.length) {
      at = Objects.requireNonNull(at.before);
    }
    return at == beginning;
  }

  List<Input> inputs() {
    Input[] inputs = new Input[length];
    for (History at = this; at.length > 0; at = Objects.requireNonNull(at.before)) {
      inputs[at.length - 1] = at.last;
    }
    return Arrays.asList(inputs);
  }
}
