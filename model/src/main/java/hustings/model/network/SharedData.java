package hustings.model.network;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Calendar;
import java.util.Collections;
import java.util.Date;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * All that could change in an algorithm outside its states, as it was at one moment: its fields,
 * the static fields of its {@link OwnCode}, and whatever those hold. All nodes and all executions
 * share it, so a handler that changes it is refused. A setter between two calls may.
 */
public final class SharedData {
  /** A table is compared once in as many calls as it has times this many items. */
  private static final int ITEMS_A_CALL = 1024;

  /** What handlers have changed. A flag that stays set would not be seen to change again. */
  private static final List<Change> CHANGES = new CopyOnWriteArrayList<>();

  private record Change(WeakReference<Object> owner, String field) {}

  /**
   * One field of an object, or else all that a container holds.
   *
   * @param named the field to blame
   */
  private record Part(Object owner, @Nullable Field field, Field named, @Nullable Object seen) {
    boolean hasChanged() {
      try {
        return field == null
            ? !sameItems(seen, copy(owner))
            : !same(seen, Shape.read(field, owner));
      } catch (RuntimeException changingNow) {
        return true;
      }
    }
  }

  private record Held(Object value, Field in) {}

  private final Algorithm<?, ?> algorithm;
  private final List<Part> parts = new ArrayList<>();
  private final List<Part> tables = new ArrayList<>();
  private final AtomicLong calls = new AtomicLong();
  private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Held> pending = new ArrayDeque<>();

  private SharedData(Algorithm<?, ?> algorithm) {
    this.algorithm = algorithm;
    if (!(algorithm instanceof Opaque)) {
      visited.add(algorithm);
      addFields(algorithm, true);
    }
    while (!pending.isEmpty()) {
      Held held = pending.remove();
      add(held.value(), held.in());
    }
  }

  private void add(Object value, Field in) {
    Object seen;
    try {
      seen = copy(value);
    } catch (RuntimeException changingNow) {
      throw refusal(in);
    }
    if (seen != null) {
      if (!value.getClass().getName().startsWith("java.util.ImmutableCollections$")) {
        keep(new Part(value, null, in, seen), Array.getLength(seen) > ITEMS_A_CALL);
      }
      if (seen instanceof Object[] items) {
        Arrays.stream(items).forEach(item -> follow(item, in));
      }
    }
    Class<?> type = value.getClass();
    if (value instanceof Algorithm || OwnCode.includes(algorithm.getClass(), type)) {
      addFields(value, true);
    } else if (seen == null) {
      // Of a library's object only the numbers and flags: a logger's buffers are no state.
      addFields(value, false);
    }
  }

  private void addFields(Object value, boolean own) {
    for (Field field : Shape.of(value).fields) {
      if (own || field.getType().isPrimitive()) {
        addField(value, field);
      }
    }
    if (own && visited.add(value.getClass())) {
      for (Field field : OwnCode.statics(value.getClass())) {
        addField(field.getDeclaringClass(), field);
      }
    }
  }

  private void addField(Object owner, Field field) {
    Object value = Shape.read(field, owner);
    if (!Modifier.isFinal(field.getModifiers())) {
      keep(new Part(owner, field, field, value), false);
    }
    follow(value, field);
  }

  private void follow(@Nullable Object value, Field in) {
    if (value != null && !isPlain(value) && !(value instanceof Opaque) && visited.add(value)) {
      pending.add(new Held(value, in));
    }
  }

  private void keep(Part part, boolean large) {
    for (Change change : CHANGES) {
      if (change.owner().refersTo(part.owner()) && change.field().equals(part.named().getName())) {
        throw refusal(part.named());
      }
    }
    (large ? tables : parts).add(part);
  }

  /**
   * The data as it is now, to be asked for before a handler is called.
   *
   * @param earlier the last answer, which is given again if it is still true
   */
  public static SharedData of(Algorithm<?, ?> algorithm, @Nullable SharedData earlier) {
    return earlier != null && earlier.isCurrent()
        ? earlier
        : Handlers.watched("a static initializer", () -> new SharedData(algorithm));
  }

  private boolean isCurrent() {
    for (int index = 0; index < parts.size(); index++) {
      if (parts.get(index).hasChanged()) {
        return false;
      }
    }
    return true;
  }

  /**
   * To be called after a handler.
   *
   * @throws InvalidInputException naming a field that has changed
   */
  public void requireUnchanged() {
    for (int index = 0; index < parts.size(); index++) {
      requireUnchanged(parts.get(index));
    }
    if (!tables.isEmpty()) {
      long call = calls.incrementAndGet();
      for (Part table : tables) {
        int period = Array.getLength(Objects.requireNonNull(table.seen())) / ITEMS_A_CALL;
        if (call % period == 0 || Long.bitCount(call) == 1) {
          requireUnchanged(table);
        }
      }
    }
  }

  private void requireUnchanged(Part part) {
    if (part.hasChanged()) {
      CHANGES.removeIf(change -> change.owner().refersTo(null));
      CHANGES.add(new Change(new WeakReference<>(part.owner()), part.named().getName()));
      throw refusal(part.named());
    }
  }

  private InvalidInputException refusal(Field field) {
    return new InvalidInputException(
        algorithm.spec().name()
            + " keeps mutable data outside its state: a handler changed "
            + Shape.name(field)
            + ", which all nodes share. Keep all that a node remembers in its state");
  }

  /** An array of what a container holds now; null for anything else. */
  private static @Nullable Object copy(Object value) {
    if (value.getClass().isArray()) {
      int length = Array.getLength(value);
      Object copy = Array.newInstance(value.getClass().getComponentType(), length);
      System.arraycopy(value, 0, copy, 0, length);
      return copy;
    } else if (value instanceof Map<?, ?> map) {
      List<@Nullable Object> items = new ArrayList<>();
      map.forEach((key, item) -> Collections.addAll(items, key, item));
      return items.toArray();
    } else if (value instanceof BitSet bits) {
      return bits.toLongArray();
    } else if (value instanceof ThreadLocal<?> local) {
      return new Object[] {local.get()};
    } else if (value instanceof AtomicReferenceArray<?> array) {
      return IntStream.range(0, array.length()).mapToObj(array::get).toArray();
    } else if (value instanceof Buffer || value instanceof Date || value instanceof Calendar) {
      return new int[] {value.hashCode()};
    } else if (value.getClass() == Random.class) {
      return serialized(value);
    }
    Shape shape = Shape.of(value);
    return switch (shape.kind) {
      case SEQUENCE, SET, ENTRY, OPTIONAL, REFERENCE -> shape.items(value);
      case PRINTED -> new Object[] {value.toString()};
      default -> null;
    };
  }

  /** The only way to read a generator's seed. */
  private static byte[] serialized(Object value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toByteArray();
  }

  private static boolean sameItems(@Nullable Object seen, @Nullable Object now) {
    return (seen instanceof Object[] items && now instanceof Object[] others)
        ? Arrays.equals(items, others, (one, other) -> same(one, other) ? 0 : 1)
        : Objects.deepEquals(seen, now);
  }

  /** A view may make its entries or numbers anew each time. */
  @SuppressWarnings("ReferenceEquality") // What an object holds is a part of its own.
  private static boolean same(@Nullable Object seen, @Nullable Object now) {
    return seen == now
        || (seen instanceof Map.Entry<?, ?> entry
            && now instanceof Map.Entry<?, ?> other
            && same(entry.getKey(), other.getKey())
            && same(entry.getValue(), other.getValue()))
        || (seen != null && isPlain(seen) && seen.equals(now));
  }

  private static boolean isPlain(Object value) {
    return value instanceof String
        || value instanceof Boolean
        || value instanceof Character
        || (value instanceof Number && Shape.of(value).kind == Shape.Kind.SCALAR);
  }
}
