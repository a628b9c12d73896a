package hustings.verify.jpf.driver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What generated code calls: to rebuild collections, and in place of records' own methods. */
public final class Values {
  private Values() {}

  public static Object list(Object[] items) {
    return new ArrayList<>(Arrays.asList(items));
  }

  public static Object set(Object[] items) {
    return new LinkedHashSet<>(Arrays.asList(items));
  }

  public static Object unorderedSet(Object[] items) {
    return Set.of(items);
  }

  public static Object sortedSet(Object[] items) {
    return new TreeSet<>(Arrays.asList(items));
  }

  /** Takes each key followed by its value. */
  public static Object map(Object[] items) {
    return filled(new LinkedHashMap<>(), items);
  }

  public static Object unorderedMap(Object[] items) {
    return Map.copyOf(filled(new LinkedHashMap<>(), items));
  }

  public static Object sortedMap(Object[] items) {
    return filled(new TreeMap<>(), items);
  }

  private static Map<Object, Object> filled(Map<Object, Object> map, Object[] items) {
    for (int index = 0; index < items.length; index += 2) {
      map.put(items[index], items[index + 1]);
    }
    return map;
  }

  /** The same number as the JDK gives, since the order of a hashed set depends on it. */
  public static int recordHashCode(@Nullable Object[] components) {
    int hash = 0;
    for (Object component : components) {
      hash = 31 * hash + (component == null ? 0 : component.hashCode());
    }
    return hash;
  }

  /**
   * The same text as the JDK gives.
   *
   * @param labels what comes before each component, and lastly what ends the text
   */
  public static String recordToString(@Nullable Object[] components, String[] labels) {
    String text = labels[0];
    for (int index = 0; index < components.length; index++) {
      // JPF runs concat natively, and interprets StringBuilder.
      text = text.concat(String.valueOf(components[index])).concat(labels[index + 1]);
    }
    return text;
  }
}
