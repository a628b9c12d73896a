package hustings.verify.objects;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import hustings.model.network.Shape;
import hustings.verify.Fingerprint;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.trace.Story;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Date;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Spliterator;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Objects as JSON that tells apart any two graphs that code could: by classes, fields, orders, and
 * which references are to one object. It is used once.
 */
final class GraphReader {
  /** Every state is kept, so a longer field goes into a digest, as the waiting tasks do. */
  private static final int LONGEST_KEPT = 800;

  private static final int DEEPEST = 400;

  private static final ClassValue<Boolean> HASHED_BY_IDENTITY =
      new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          try {
            return type.getMethod("hashCode").getDeclaringClass() == Object.class;
          } catch (NoSuchMethodException e) {
            throw new LinkageError("every class has hashCode", e);
          }
        }
      };

  /** Its message is the object, such as "a java.lang.Thread". */
  static final class Unreadable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unreadable(String what) {
      super(what, null, false, false);
    }
  }

  private final ClassNames names;
  private final BiFunction<Field, @Nullable Object, @Nullable Object> standIn;
  private final Function<Object, @Nullable String> known;
  private final IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
  private Layout.@Nullable Slot in;
  private int depth;

  /**
   * A reader.
   *
   * @param standIn gives what to read in place of a field's value
   * @param known gives the name of an object that need not be read, or else null
   */
  GraphReader(
      ClassNames names,
      BiFunction<Field, @Nullable Object, @Nullable Object> standIn,
      Function<Object, @Nullable String> known) {
    this.names = names;
    this.standIn = standIn;
    this.known = known;
  }

  /** A node's fields, and the tasks that it has waiting. */
  ObjectNode state(Object node, Map<String, ?> tasks) {
    seen.put(node, 0);
    ObjectNode state = fields(node, Json.object());
    ArrayNode rest = Json.array();
    for (Map.Entry<String, JsonNode> field : state.properties()) {
      String text = field.getValue().isContainerNode() ? field.getValue().toString() : "";
      if (text.length() > LONGEST_KEPT) {
        rest.add(text);
        field.setValue(new TextNode("<large>"));
      }
    }
    tasks.values().forEach(task -> rest.add(read(task)));
    return rest.isEmpty()
        ? state
        : state.put(Story.DIGEST, Fingerprint.ofText(rest.toString()).substring(0, 32));
  }

  JsonNode read(@Nullable Object value) {
    return read(value, Object.class);
  }

  private JsonNode read(@Nullable Object value, Class<?> declared) {
    if (value == null || value instanceof Long || value instanceof Boolean) {
      return Wire.value(value);
    } else if (value instanceof Integer) {
      return in != null && in.holdsInts()
          ? Wire.value(value)
          : tagged(value).add(Wire.value(value));
    } else if (value instanceof String text) {
      return new TextNode(text.startsWith("<") ? "<>" + text : text);
    } else if (value instanceof Enum<?> constant) {
      Class<?> type = constant.getDeclaringClass();
      return new TextNode(
          type == declared ? constant.name() : "<" + names.of(type) + " " + constant.name() + ">");
    }
    Layout layout = Layout.of(value.getClass());
    if (layout.isValue()) {
      return new TextNode("<" + names.of(value.getClass()) + " " + value + ">");
    } else if (layout.isOutput() || value instanceof SuppliedRandom) {
      return new TextNode("<" + names.of(value.getClass()) + ">");
    } else if (!(value instanceof Record || value instanceof Optional)) {
      String name = known.apply(value);
      Integer number = name == null ? seen.putIfAbsent(value, seen.size()) : null;
      if (name != null || number != null) {
        return new TextNode("<" + (name == null ? "object " + number : name) + ">");
      }
    }
    if (++depth > DEEPEST) {
      throw new Unreadable("objects nested more than " + DEEPEST + " deep");
    }
    JsonNode json =
        Layout.isJdk(value.getClass()) || value.getClass().isArray()
            ? contents(value)
            : object(value, layout, declared);
    depth--;
    return json;
  }

  private ObjectNode object(Object value, Layout layout, Class<?> declared) {
    ObjectNode json = Json.object();
    if (value.getClass() != declared) {
      boolean taken = layout.slots().stream().anyMatch(slot -> slot.label().equals("type"));
      json.put(taken ? "<class>" : "type", names.of(value.getClass()));
    }
    fields(value, json);
    return layout.isWhole() ? json : json.set("<contents>", contents(value));
  }

  ObjectNode fields(Object owner, ObjectNode json) {
    Layout.Slot outer = in;
    for (Layout.Slot slot : Layout.of(owner.getClass()).slots()) {
      in = slot;
      Object value = Shape.read(slot.field(), owner);
      Object shown = standIn.apply(slot.field(), value);
      json.set(slot.label(), read(shown, slot.field().getType()));
      if (value != null && shown != value && !slot.field().getType().isPrimitive()) {
        // Its key speaks for it wherever else it is met, as in a task.
        seen.putIfAbsent(value, seen.size());
      }
    }
    in = outer;
    return json;
  }

  /** What the JDK holds of an object, which only its methods tell. */
  @SuppressWarnings("JavaUtilDate")
  private ArrayNode contents(Object value) {
    ArrayNode json = value.getClass() == ArrayList.class ? Json.array() : tagged(value);
    if (value.getClass().isArray()) {
      Object[] items = value instanceof Object[] all ? all : Shape.of(value).items(value);
      int used = items.length;
      while (used > 0 && items[used - 1] == null) {
        used--;
      }
      Arrays.stream(items, 0, used).forEach(item -> json.add(read(item)));
      return used == items.length ? json : json.add("<" + (items.length - used) + " nulls>");
    } else if (value instanceof Map<?, ?> map) {
      inOrder(map, map.entrySet(), Map.Entry::getKey)
          .forEach(entry -> json.addArray().add(read(entry.getKey())).add(read(entry.getValue())));
      return withComparator(
          json, map instanceof SortedMap<?, ?> sorted ? sorted.comparator() : null);
    } else if (value instanceof Collection<?> items) {
      inOrder(items, items, item -> item).forEach(item -> json.add(read(item)));
      return withComparator(
          json,
          items instanceof SortedSet<?> sorted
              ? sorted.comparator()
              : items instanceof PriorityQueue<?> queue ? queue.comparator() : null);
    } else if (value instanceof Map.Entry<?, ?> entry) {
      return json.add(read(entry.getKey())).add(read(entry.getValue()));
    } else if (value instanceof Optional<?> optional) {
      return json.add(read(optional.orElse(null)));
    } else if (value instanceof AtomicReference<?> reference) {
      return json.add(read(reference.get()));
    } else if (value instanceof CompletableFuture<?> future
        && future.getNumberOfDependents() == 0
        && !future.isCompletedExceptionally()) {
      return future.isDone() ? json.add(read(future.join())) : json;
    } else if (value instanceof ReentrantLock lock) {
      return json.add(lock.getHoldCount());
    } else if (value instanceof ReentrantReadWriteLock lock) {
      return json.add(lock.getReadLockCount()).add(lock.getWriteHoldCount());
    } else if (value instanceof Random seeded) {
      return json.add(position(seeded));
    } else if (value instanceof Date date) {
      return json.add(date.getTime());
    } else if (value instanceof Number
        || value instanceof CharSequence
        || value instanceof AtomicBoolean
        || value instanceof BitSet) {
      return json.add(value.toString());
    } else if (value.getClass() == Object.class || value instanceof Comparator) {
      return json;
    }
    throw new Unreadable(
        "a "
            + value.getClass().getName()
            + (in == null
                ? ""
                : ", in the field "
                    + in.field().getDeclaringClass().getSimpleName()
                    + "."
                    + in.label()));
  }

  private ArrayNode tagged(Object value) {
    return Json.array().add("<" + names.of(value.getClass()) + ">");
  }

  private ArrayNode withComparator(ArrayNode json, @Nullable Comparator<?> order) {
    return order == null ? json : json.add("<by>").add(read(order));
  }

  /** Items as they come, unless that follows identity hashes, which differ in every replay. */
  private <T> Collection<T> inOrder(
      Object container, Collection<T> items, Function<T, @Nullable Object> key) {
    boolean hashed =
        container instanceof IdentityHashMap
            || ((container instanceof Map || container instanceof Set)
                && items.size() > 1
                && (container instanceof ConcurrentHashMap
                    || !items.spliterator().hasCharacteristics(Spliterator.ORDERED))
                && items.stream()
                    .map(key)
                    .anyMatch(item -> item != null && HASHED_BY_IDENTITY.get(item.getClass())));
    if (!hashed) {
      return items;
    }
    return items.stream()
        .sorted(
            Comparator.comparing(
                item -> {
                  GraphReader aside = new GraphReader(names, standIn, known);
                  aside.seen.putAll(seen);
                  return aside.read(key.apply(item)).toString();
                }))
        .toList();
  }

  private static String position(Random seeded) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(seeded);
    } catch (IOException e) {
      throw new Unreadable("a " + seeded.getClass().getName());
    }
    return Fingerprint.ofBytes(bytes.toByteArray());
  }
}
