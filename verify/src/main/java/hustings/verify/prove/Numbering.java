package hustings.verify.prove;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers distinct values from 0, in the order first seen. */
final class Numbering<T> {
  private final Map<T, Integer> numbers = new HashMap<>();
  private final List<T> values = new ArrayList<>();

  /** The value's number, which is the next free one if the value is new. */
  int number(T value) {
    Integer known = numbers.get(value);
    if (known != null) {
      return known;
    }
    numbers.put(value, values.size());
    values.add(value);
    return values.size() - 1;
  }

  /** The value's number, or -1 if it has none. */
  int find(T value) {
    return numbers.getOrDefault(value, -1);
  }

  T get(int number) {
    return values.get(number);
  }

  int size() {
    return values.size();
  }

  List<T> values() {
    return Collections.unmodifiableList(values);
  }
}
