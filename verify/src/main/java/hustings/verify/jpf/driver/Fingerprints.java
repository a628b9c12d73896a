package hustings.verify.jpf.driver;

import hustings.model.network.Channel;
import hustings.model.network.NodeView;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * 64-bit hashes of values, the same inside JPF and outside it. A collision makes JPF miss a state
 * that the explorer, which is exact, has found; so it can cost a pass but cannot give one.
 */
public final class Fingerprints {
  private static final long ODD = 0x9e3779b97f4a7c15L;
  private static final long NOTHING = 0x6a09e667f3bcc908L;

  private Fingerprints() {}

  /** The commonest kinds come first: each test costs time under JPF. */
  public static long of(@Nullable Object value) {
    if (value instanceof Fingerprinted record) {
      return record.hustingsFingerprint();
    } else if (value instanceof List<?> list) {
      long print = NOTHING;
      for (int index = 0, size = list.size(); index < size; index++) {
        print = mix(print + of(list.get(index)));
      }
      return print;
    } else if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : NOTHING;
    } else if (value instanceof Enum<?> constant) {
      return constant.name().hashCode() * ODD;
    } else if (value instanceof NodeView view) {
      return view.hashCode();
    } else if (value instanceof Double || value instanceof Float) {
      return Double.doubleToLongBits(((Number) value).doubleValue());
    } else if (value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof Character character) {
      return character;
    }
    return value == null ? ~NOTHING : ofRarer(value);
  }

  private static long ofRarer(Object value) {
    long print = NOTHING;
    if (value instanceof String text) {
      // JPF gets length and charAt wrong beyond ASCII.
      char[] characters = text.toCharArray();
      for (char character : characters) {
        print = mix(print + character);
      }
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : NOTHING;
    } else if (value instanceof Optional<?> optional) {
      return optional.isPresent() ? mix(of(optional.get()) + ODD) : NOTHING;
    } else if (value instanceof Set<?> set) {
      for (Object item : set) {
        print += mix(of(item) + ODD);
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        print += pair(of(entry.getKey()), of(entry.getValue()));
      }
    } else if (value instanceof Collection<?> items) {
      return of(items.toArray());
    } else if (value.getClass().isArray()) {
      for (int index = 0; index < Array.getLength(value); index++) {
        print = mix(print + of(Array.get(value, index)));
      }
    } else {
      return isJdk(value.getClass().getName()) ? of(value.toString()) : ofFields(value);
    }
    return print;
  }

  private static long ofFields(Object value) {
    long print = seed(value.getClass().getName());
    for (Class<?> type = value.getClass(); !isJdk(type.getName()); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          print += seed(field.getName()) * of(read(field, value));
        }
      }
    }
    return mix(print);
  }

  /** A field's value, whatever its access. */
  public static @Nullable Object read(Field field, Object owner) {
    try {
      field.setAccessible(true);
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + field, e);
    }
  }

  /** Whether a class, named with dots, is one that JPF has without our help. */
  public static boolean isJdk(String name) {
    return name.startsWith("java.")
        || name.startsWith("javax.")
        || name.startsWith("jdk.")
        || name.startsWith("sun.");
  }

  /** A global state's fingerprint is the sum of its ledger's, its actors' and its channels'. */
  public static long ofChannel(int node, int port, Channel channel) {
    boolean idle = channel.open() && channel.size() == 0;
    return idle ? 0 : mix(of(channel) + ((long) node << 32) + port);
  }

  public static long pair(long first, long second) {
    return mix(mix(first + ODD) + second);
  }

  /**
   * What the name of a class or a field contributes. It is odd, so multiplying by it loses nothing.
   */
  public static long seed(String name) {
    return mix(name.hashCode()) | 1;
  }

  public static long mix(long value) {
    long mixed = (value ^ (value >>> 32)) * ODD;
    mixed = (mixed ^ (mixed >>> 29)) * ODD;
    return mixed ^ (mixed >>> 32);
  }
}
