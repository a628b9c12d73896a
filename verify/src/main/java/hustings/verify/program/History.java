package hustings.verify.program;

import hustings.model.network.Input;
import hustings.verify.protocol.Init;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A node's inputs since {@code init}. Histories share their beginnings. */
final class History {
  final Init init;

  private final @Nullable History before;
  private final Call last;
  private final int length;

  History(Init init) {
    this(init, null, new Call(Input.START, List.of()), 0);
  }

  private History(Init init, @Nullable History before, Call last, int length) {
    this.init = init;
    this.before = before;
    this.last = last;
    this.length = length;
  }

  History then(Call input) {
    return new History(init, this, input, length + 1);
  }

  int length() {
    return length;
  }

  /** Whether this was made from that very history by adding the input. */
  @SuppressWarnings("ReferenceEquality")
  boolean endsWith(History beginning, Call input) {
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

  List<Call> calls() {
    return after(0);
  }

  /** All but the first so many. */
  List<Call> after(int skipped) {
    Call[] inputs = new Call[length - skipped];
    for (History at = this; at.length > skipped; at = Objects.requireNonNull(at.before)) {
      inputs[at.length - 1 - skipped] = at.last;
    }
    return Arrays.asList(inputs);
  }
}
