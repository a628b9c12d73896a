package hustings.verify.objects;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.model.network.Shape;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objenesis.Objenesis;
import org.objenesis.ObjenesisStd;

/**
 * Messages and disks, between objects and JSON. Whatever is read has been written before, so a copy
 * of each is kept, and nothing need be parsed.
 */
final class Payloads {
  private final ClassNames names;
  private final Map<JsonNode, Object> written = new ConcurrentHashMap<>();

  // Its cache is by name, so it must not outlive a class loader.
  private final Objenesis instances = new ObjenesisStd();

  Payloads(ClassNames names) {
    this.names = names;
  }

  JsonNode write(Object value) {
    Object copy = copy(value);
    JsonNode json = new GraphReader(names, (field, held) -> held, held -> null).read(copy);
    written.putIfAbsent(json, copy);
    return json;
  }

  Object read(JsonNode json) {
    Object kept = written.get(json);
    if (kept == null) {
      throw new InvalidInputException("no node has sent or stored " + json);
    }
    return copy(kept);
  }

  private Object copy(Object value) {
    try {
      return Objects.requireNonNull(copy(value, new IdentityHashMap<>()));
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new GraphReader.Unreadable("a " + value.getClass().getName() + " (" + e + ")");
    }
  }

  @SuppressWarnings("unchecked") // A new, empty container takes whatever the old one held.
  private @Nullable Object copy(@Nullable Object value, IdentityHashMap<Object, Object> copies)
      throws ReflectiveOperationException {
    if (value == null
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Boolean
        || value instanceof String
        || value instanceof Enum) {
      return value;
    } else if (copies.containsKey(value)) {
      return copies.get(value);
    }
    Class<?> type = value.getClass();
    Layout layout = Layout.of(type);
    if (layout.isValue() || layout.isOutput()) {
      return value;
    } else if (value instanceof Optional<?> optional) {
      return Optional.ofNullable(copy(optional.orElse(null), copies));
    } else if (value instanceof BitSet bits) {
      return bits.clone();
    } else if (value instanceof Record) {
      return copyRecord(value, copies);
    }
    Object copy =
        type.isArray()
            ? Array.newInstance(type.getComponentType(), Array.getLength(value))
            : layout.isWhole() && !type.isHidden() && !Layout.isJdk(type)
                ? instances.newInstance(type)
                : emptyLike(value);
    copies.put(value, copy);
    if (type.isArray()) {
      for (int index = 0; index < Array.getLength(value); index++) {
        Array.set(copy, index, copy(Array.get(value, index), copies));
      }
    } else if (!Layout.isJdk(type)) {
      for (Layout.Slot slot : layout.slots()) {
        Field field = slot.field();
        field.set(copy, copy(Shape.read(field, value), copies));
      }
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        ((Map<@Nullable Object, @Nullable Object>) copy)
            .put(copy(entry.getKey(), copies), copy(entry.getValue(), copies));
      }
    } else {
      for (Object item : (Collection<?>) value) {
        ((Collection<@Nullable Object>) copy).add(copy(item, copies));
      }
    }
    return copy;
  }

  private Object copyRecord(Object value, IdentityHashMap<Object, Object> copies)
      throws ReflectiveOperationException {
    RecordComponent[] parts = value.getClass().getRecordComponents();
    @Nullable Object[] arguments = new Object[parts.length];
    for (int index = 0; index < parts.length; index++) {
      Field field = value.getClass().getDeclaredField(parts[index].getName());
      field.setAccessible(true);
      arguments[index] = copy(field.get(value), copies);
    }
    Constructor<?> canonical =
        value
            .getClass()
            .getDeclaredConstructor(
                Arrays.stream(parts).map(RecordComponent::getType).toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    return canonical.newInstance(arguments);
  }

  /** A container of the same class, or for a view or an immutable one, of the same kind. */
  @SuppressWarnings("JdkObsolete")
  private static Object emptyLike(Object value) throws ReflectiveOperationException {
    Class<?> type = value.getClass();
    if (!Layout.isJdk(type) || !(value instanceof Collection || value instanceof Map)) {
      throw new GraphReader.Unreadable("a " + type.getName());
    } else if (value instanceof SortedSet<?> sorted) {
      return new TreeSet<>(sorted.comparator());
    } else if (value instanceof SortedMap<?, ?> sorted) {
      return new TreeMap<>(sorted.comparator());
    } else if (value instanceof PriorityQueue<?> queue) {
      return new PriorityQueue<>(queue.comparator());
    } else if (value instanceof EnumSet<?> set) {
      EnumSet<?> empty = set.clone();
      empty.clear();
      return empty;
    } else if (Arrays.stream(type.getConstructors())
        .anyMatch(each -> each.getParameterCount() == 0)) {
      return type.getConstructor().newInstance();
    }
    return value instanceof Map
        ? new LinkedHashMap<>()
        : value instanceof Set ? new LinkedHashSet<>() : new ArrayList<>();
  }
}
