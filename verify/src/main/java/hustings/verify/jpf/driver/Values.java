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

  /**
   * Takes in one more component, as the JDK does, since the order of a hashed set depends on it.
   */
  public static int recordHash(int hash, @Nullable Object component) {
    return 31 * hash + (component == null ? 0 : component.hashCode());
  }

  /** Takes in one more component, as the JDK does. */
  public static String recordText(String text, String label, @Nullable Object component) {
    // JPF runs concat natively, and interprets StringBuilder.
    return text.concat(label).concat(String.valueOf(component));
  }

  /** What {@code StringJoiner} asks of the JDK's insides, and JPF's lack. */
  public static String join(
      Object insides, String prefix, String suffix, String delimiter, String[] parts, int size) {
    String text = prefix;
    for (int index = 0; index < size; index++) {
      text = (index == 0 ? text : text.concat(delimiter)).concat(parts[index]);
    }
    return text.concat(suffix);
  }
}
