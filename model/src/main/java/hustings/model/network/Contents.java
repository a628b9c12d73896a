package hustings.model.network;

import hustings.model.InvalidInputException;
import hustings.model.network.Shape.Kind;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A state or message as a key. Values are compared, hashed and printed by what they hold, since an
 * {@code equals} that omits a field would merge states that differ. The results are the same inside
 * JPF and outside it. A value that cannot be read gives an {@link InvalidInputException}.
 */
public record Contents(Object value) {
  private static final long ODD = 0x9e3779b97f4a7c15L;
  private static final long NOTHING = 0x6a09e667f3bcc908L;
  private static final int DEEPEST = 1000;

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Contents contents && equal(value, contents.value);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(hash(value));
  }

  @Override
  public String toString() {
    return text(value);
  }

  public static boolean equal(@Nullable Object one, @Nullable Object other) {
    return equal(one, other, null, 0);
  }

  private static boolean equal(
      @Nullable Object one, @Nullable Object other, @Nullable Field in, int depth) {
    if (one == other) {
      return true;
    } else if (one == null || other == null) {
      return false;
    } else if (one instanceof Long || one instanceof OptionalLong || one instanceof Integer) {
      return one.equals(other);
    } else if (one instanceof Fingerprinted) {
      return hash(one) == hash(other);
    }
    Shape shape = readable(one, in, depth);
    Kind kind = shape.kind;
    if (kind == Kind.UNIQUE) {
      return false;
    } else if (kind == Kind.SCALAR || kind == Kind.OPAQUE) {
      return one.equals(other);
    } else if (one.getClass() != other.getClass()) {
      Shape theirs = Shape.of(other);
      boolean byClass = kind == Kind.FIELDS || kind == Kind.ARRAY || kind == Kind.PRINTED;
      if (byClass || kind != theirs.kind || shape.fields.length + theirs.fields.length > 0) {
        return false;
      }
    }
    for (Field field : shape.fields) {
      if (!equal(Shape.read(field, one), Shape.read(field, other), field, depth + 1)) {
        return false;
      }
    }
    if (kind == Kind.FIELDS) {
      // Handlers may tell two constants apart by ==, though they hold the same.
      return one instanceof Record || !(shape.isConstant(one) && shape.isConstant(other));
    } else if (kind == Kind.PRINTED) {
      return text(one).equals(text(other));
    }
    @Nullable Object[] mine = shape.items(one);
    @Nullable Object[] theirs = shape.items(other);
    boolean ordered = shape.isOrdered(one);
    return mine.length == theirs.length
        && ordered == shape.isOrdered(other)
        && (equalItems(mine, theirs, in, depth)
            || (!ordered && equalItems(sorted(mine), sorted(theirs), in, depth)));
  }

  private static boolean equalItems(
      @Nullable Object[] mine, @Nullable Object[] theirs, @Nullable Field in, int depth) {
    for (int index = 0; index < mine.length; index++) {
      if (!equal(mine[index], theirs[index], in, depth + 1)) {
        return false;
      }
    }
    return true;
  }

  /** A 64-bit hash. */
  public static long hash(@Nullable Object value) {
    return value instanceof Fingerprinted record
        ? record.hustingsFingerprint()
        : hash(value, null, 0);
  }

  /** The commonest kinds come first: each test costs time under JPF. */
  private static long hash(@Nullable Object value, @Nullable Field in, int depth) {
    if (value instanceof OptionalLong optional) {
      return optional.isPresent() ? optional.getAsLong() : NOTHING;
    } else if (value instanceof Enum<?> constant) {
      return constant.name().hashCode() * ODD;
    } else if (value instanceof Long || value instanceof Integer) {
      return ((Number) value).longValue();
    } else if (value instanceof Boolean flag) {
      return flag ? 1 : 0;
    } else if (value instanceof NodeView view) {
      return view.hashCode();
    } else if (value instanceof Fingerprinted record) {
      return record.hustingsFingerprint();
    } else if (value == null) {
      return ~NOTHING;
    }
    Shape shape = readable(value, in, depth);
    Kind kind = shape.kind;
    if (kind == Kind.OPAQUE) {
      return value.hashCode();
    } else if (kind == Kind.UNIQUE || kind == Kind.SCALAR || kind == Kind.PRINTED) {
      return kind == Kind.UNIQUE ? shape.seed : hashOfScalar(value);
    }
    long hash = kind == Kind.FIELDS ? shape.seed : NOTHING;
    for (int index = 0; index < shape.fields.length; index++) {
      Field field = shape.fields[index];
      hash += shape.seeds[index] * hash(Shape.read(field, value), field, depth + 1);
    }
    if (kind == Kind.FIELDS) {
      return mix(hash);
    }
    boolean ordered = shape.isOrdered(value);
    for (Object item : shape.items(value)) {
      long part = hash(item, in, depth + 1);
      hash = ordered ? mix(hash + part) : hash + mix(part + ODD);
    }
    return hash;
  }

  private static long hashOfScalar(Object value) {
    long hash = NOTHING;
    if (value instanceof BitSet bits) {
      for (long word : bits.toLongArray()) {
        hash = mix(hash + word);
      }
    } else if (value instanceof OptionalInt optional) {
      return optional.isPresent() ? optional.getAsInt() : NOTHING;
    } else if (value instanceof Double || value instanceof Float) {
      return Double.doubleToLongBits(((Number) value).doubleValue());
    } else if (value instanceof Short || value instanceof Byte) {
      return ((Number) value).longValue();
    } else if (value instanceof Character character) {
      return character;
    } else {
      // JPF gets length and charAt wrong beyond ASCII.
      char[] characters = value.toString().toCharArray();
      for (char character : characters) {
        hash = mix(hash + character);
      }
    }
    return hash;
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

  /** A value as the JDK would print it, if every class were a record. */
  public static String text(@Nullable Object value) {
    return text(value, null, 0);
  }

  private static String text(@Nullable Object value, @Nullable Field in, int depth) {
    if (value == null || value instanceof Long || value instanceof Integer) {
      return String.valueOf(value);
    }
    Shape shape = readable(value, in, depth);
    Kind kind = shape.kind;
    if (kind == Kind.UNIQUE) {
      return value instanceof Enum<?> constant ? constant.name() : shape.name;
    } else if (kind == Kind.SCALAR || kind == Kind.PRINTED || kind == Kind.OPAQUE) {
      return value.toString();
    }
    List<String> parts = new ArrayList<>();
    if (kind == Kind.FIELDS) {
      for (Field field : shape.shown(value)) {
        String part = text(Shape.read(field, value), field, depth + 1);
        // JPF runs concat natively, and interprets StringBuilder.
        parts.add(field.getName().concat("=").concat(part));
      }
      return joined(shape.name.concat("["), parts, "]");
    }
    for (Object item : shape.isOrdered(value) ? shape.items(value) : sorted(shape.items(value))) {
      parts.add(text(item, in, depth + 1));
    }
    if (kind == Kind.ENTRY) {
      return parts.get(0) + "=" + parts.get(1);
    } else if (kind == Kind.OPTIONAL) {
      return shape.items(value)[0] == null ? "Optional.empty" : joined("Optional[", parts, "]");
    }
    return kind == Kind.MAP ? joined("{", parts, "}") : joined("[", parts, "]");
  }

  private static String joined(String open, List<String> parts, String close) {
    if (parts.size() > 8) {
      return open + String.join(", ", parts) + close;
    }
    String text = open;
    for (int index = 0; index < parts.size(); index++) {
      text = (index == 0 ? text : text.concat(", ")).concat(parts.get(index));
    }
    return text.concat(close);
  }

  /** Puts the items of a set or map that has no order of its own into one that does not vary. */
  private static @Nullable Object[] sorted(@Nullable Object[] items) {
    record Ranked(long rank, @Nullable Object item) {}
    Ranked[] ranked = new Ranked[items.length];
    for (int index = 0; index < items.length; index++) {
      ranked[index] = new Ranked(hash(items[index]), items[index]);
    }
    Arrays.sort(ranked, (one, other) -> Long.compare(one.rank, other.rank));
    for (int index = 0; index < items.length; index++) {
      items[index] = ranked[index].item;
    }
    return items;
  }

  private static Shape readable(Object value, @Nullable Field in, int depth) {
    Shape shape = Shape.of(value);
    if (shape.kind != Kind.UNREADABLE && depth <= DEEPEST) {
      return shape;
    }
    throw new InvalidInputException(
        "states and messages are compared by their contents, but "
            + (in == null ? "one of them is" : Shape.name(in) + " holds")
            + (depth > DEEPEST
                ? " a cycle, or objects nested more than " + DEEPEST + " deep"
                : " a " + value.getClass().getName() + ", which cannot be read")
            + ". Use records, enums, numbers, strings, optionals and collections");
  }
}
