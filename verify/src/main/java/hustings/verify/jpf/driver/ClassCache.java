package hustings.verify.jpf.driver;

import java.util.HashMap;
import java.util.Map;

/** Stands in for {@link ClassValue}, which JPF cannot run. */
public abstract class ClassCache<T> {
  private final Map<String, T> values = new HashMap<>();

  protected abstract T computeValue(Class<?> type);

  public T get(Class<?> type) {
    T value = values.get(type.getName());
    if (value == null) {
      value = computeValue(type);
      values.put(type.getName(), value);
    }
    return value;
  }
}
