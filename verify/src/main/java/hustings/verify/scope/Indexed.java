package hustings.verify.scope;

import java.util.List;
import java.util.function.LongFunction;

/** A sequence whose items are made on demand, so that it may be far larger than memory. */
public record Indexed<T>(long size, LongFunction<T> item) {
  public static <T> Indexed<T> of(List<T> items) {
    return new Indexed<>(items.size(), index -> items.get((int) index));
  }

  public T get(long index) {
    return item.apply(index);
  }
}
