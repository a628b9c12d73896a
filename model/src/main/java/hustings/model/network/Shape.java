package hustings.model.network;

import hustings.model.Algorithm;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.Spliterator;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** How the objects of one class are taken apart, without asking their own methods. */
public final class Shape {
  enum Kind {
    /** Equal only to itself. */
    UNIQUE,
    /** A value of the JDK's, whose {@code equals} can be trusted. */
    SCALAR,
    /** An object of the JDK's that has no {@code equals}, but prints all that it holds. */
    PRINTED,
    OPAQUE,
    FIELDS,
    ARRAY,
    SEQUENCE,
    SET,
    MAP,
    ENTRY,
    OPTIONAL,
    REFERENCE,
    UNREADABLE
  }

  private static final ClassValue<Shape> SHAPES =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          return new Shape(type);
        }
      };

  final Kind kind;
  final String name;
  final long seed;

  /** The instance fields that are not the JDK's, a superclass's first. */
  final Field[] fields;

  final long[] seeds;
  private volatile @Nullable List<Field> constants;

  private Shape(Class<?> type) {
    Kind found = kindOf(type);
    List<Field> all = new ArrayList<>();
    Class<?> owner = type;
    for (; !type.isArray() && !isJdk(owner.getName()); owner = owner.getSuperclass()) {
      // A library's collection keeps its caches in transient fields.
      boolean collection = found == Kind.SEQUENCE || found == Kind.SET || found == Kind.MAP;
      int skipped = Modifier.STATIC | (collection ? Modifier.TRANSIENT : 0);
      int place = 0;
      for (Field field : owner.getDeclaredFields()) {
        if ((field.getModifiers() & skipped) == 0) {
          try {
            field.setAccessible(true);
            all.add(place++, field);
          } catch (RuntimeException closedModule) {
            found = found == Kind.FIELDS ? Kind.UNREADABLE : found;
          }
        }
      }
    }
    boolean whole = owner == Object.class || owner == Record.class || owner == Number.class;
    kind = found == Kind.FIELDS && !whole ? Kind.UNREADABLE : found;
    name = name(type);
    seed = Contents.seed(type.getName());
    fields = all.toArray(new Field[0]);
    seeds = new long[fields.length];
    for (int index = 0; index < fields.length; index++) {
      seeds[index] = Contents.seed(fields[index].getName());
    }
  }

  public static Shape of(Object value) {
    return SHAPES.get(value.getClass());
  }

  private static Kind kindOf(Class<?> type) {
    String name = type.getName();
    if (Opaque.class.isAssignableFrom(type)
        || name.startsWith("com.fasterxml.jackson.databind.node.")) {
      return Kind.OPAQUE;
    } else if (type.isArray()) {
      return Kind.ARRAY;
    } else if (Enum.class.isAssignableFrom(type)
        || Algorithm.class.isAssignableFrom(type)
        || type == Object.class
        || type == Class.class) {
      return Kind.UNIQUE;
    } else if (type.getSuperclass() == Record.class && !isJdk(name)) {
      return Kind.FIELDS;
    } else if (Collection.class.isAssignableFrom(type)) {
      return Set.class.isAssignableFrom(type) ? Kind.SET : Kind.SEQUENCE;
    } else if (Map.class.isAssignableFrom(type)) {
      return Kind.MAP;
    } else if (!isJdk(name)) {
      return Kind.FIELDS;
    } else if (Map.Entry.class.isAssignableFrom(type)) {
      return Kind.ENTRY;
    } else if (type == Optional.class || type == AtomicReference.class) {
      return type == Optional.class ? Kind.OPTIONAL : Kind.REFERENCE;
    } else if (hasEquals(type)) {
      return Kind.SCALAR;
    }
    return Number.class.isAssignableFrom(type)
            || CharSequence.class.isAssignableFrom(type)
            || name.endsWith(".AtomicBoolean")
            || name.endsWith(".AtomicIntegerArray")
            || name.endsWith(".AtomicLongArray")
        ? Kind.PRINTED
        : Kind.UNREADABLE;
  }

  private static boolean hasEquals(Class<?> type) {
    try {
      return type.getMethod("equals", Object.class).getDeclaringClass() != Object.class;
    } catch (NoSuchMethodException e) {
      throw new LinkageError("every class has equals", e);
    }
  }

  /** Whether a class, named with dots, is the JDK's. */
  public static boolean isJdk(String name) {
    return name.startsWith("java.")
        || name.startsWith("javax.")
        || name.startsWith("jdk.")
        || name.startsWith("sun.");
  }

  /** Whether this is a record or a plain class, which is nothing but its fields. */
  public boolean isFields() {
    return kind == Kind.FIELDS;
  }

  /** The fields to show of a value: all but an inner class's link to its algorithm. */
  public List<Field> shown(Object value) {
    List<Field> shown = new ArrayList<>();
    for (Field field : fields) {
      if (!(read(field, value) instanceof Algorithm)) {
        shown.add(field);
      }
    }
    return shown;
  }

  /** What a container holds, in the order in which it gives it. A map holds entries. */
  public @Nullable Object[] items(Object value) {
    if (kind == Kind.ARRAY) {
      @Nullable Object[] items = new Object[Array.getLength(value)];
      for (int index = 0; index < items.length; index++) {
        items[index] = Array.get(value, index);
      }
      return items;
    } else if (kind == Kind.SEQUENCE || kind == Kind.SET) {
      return ((Collection<?>) value).toArray();
    } else if (kind == Kind.MAP) {
      return ((Map<?, ?>) value).entrySet().toArray();
    } else if (kind == Kind.ENTRY) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      return new Object[] {entry.getKey(), entry.getValue()};
    } else if (kind == Kind.OPTIONAL) {
      return new Object[] {((Optional<?>) value).orElse(null)};
    }
    return kind == Kind.REFERENCE
        ? new Object[] {((AtomicReference<?>) value).get()}
        : new Object[0];
  }

  /**
   * Whether the order of the items is part of the contents. It is wherever it is the same in every
   * run, so for a {@code HashSet} of numbers too, in which those that collide stay as they came.
   */
  public boolean isOrdered(Object value) {
    if (kind != Kind.SET && kind != Kind.MAP) {
      return true;
    }
    Set<?> keys = value instanceof Map<?, ?> map ? map.keySet() : (Set<?>) value;
    if (keys.size() < 2) {
      return true;
    }
    // Only the spliterator tells what is behind an unmodifiable view.
    Spliterator<?> source = keys.spliterator();
    if (!source.getClass().getName().startsWith("java.util.HashMap$")) {
      return source.hasCharacteristics(Spliterator.ORDERED);
    }
    for (Object key : keys) {
      if (!(key instanceof Long || key instanceof Integer || key instanceof String)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a static final field of a value's class, or of a class around that, holds it. */
  boolean isConstant(Object value) {
    List<Field> known = constants;
    if (known == null) {
      known = new ArrayList<>();
      for (Class<?> type = value.getClass(); type != null; type = type.getEnclosingClass()) {
        for (Field field : type.getDeclaredFields()) {
          int modifiers = field.getModifiers();
          if (Modifier.isStatic(modifiers)
              && Modifier.isFinal(modifiers)
              && field.getType().isInstance(value)) {
            field.setAccessible(true);
            known.add(field);
          }
        }
      }
      constants = known;
    }
    for (Field field : known) {
      if (read(field, null) == value) {
        return true;
      }
    }
    return false;
  }

  /** The value of a field that is accessible. */
  public static @Nullable Object read(Field field, @Nullable Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError("cannot read " + field, e);
    }
  }

  /** A class's simple name, which is the same under JPF, and not empty if it is anonymous. */
  private static String name(Class<?> type) {
    String name = type.getName();
    int start = name.lastIndexOf('.') + 1;
    int inner = name.lastIndexOf('$') + 1;
    while (inner > 0 && inner < name.length() && Character.isDigit(name.charAt(inner))) {
      inner++;
    }
    return name.substring(inner > start && inner < name.length() ? inner : start);
  }

  static String name(Field field) {
    String name = field.getName();
    return name.startsWith("val$")
        ? "the captured variable " + name.substring(4)
        : name.startsWith("arg$")
            ? "a lambda's captured " + field.getType().getSimpleName()
            : "the field " + name(field.getDeclaringClass()) + "." + name;
  }
}
