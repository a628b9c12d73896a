package hustings.verify.objects;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Shape;
import hustings.verify.json.Json;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The static fields of the user's own classes. Real nodes would each have their own, and these
 * share them, so they must stay as their class's initializer left them.
 */
final class StaticFields {
  private record Watched(Field field, JsonNode contents) {}

  private final ClassNames names;
  private final Predicate<Class<?>> isOwn;
  private final List<Watched> watched = new CopyOnWriteArrayList<>();
  private volatile IdentityHashMap<Object, String> constants = new IdentityHashMap<>();

  StaticFields(ClassNames names, Predicate<Class<?>> isOwn) {
    this.names = names;
    this.isOwn = isOwn;
  }

  /** Call it as a class's initializer ends. */
  synchronized void watch(Class<?> type) {
    IdentityHashMap<Object, String> more = new IdentityHashMap<>(constants);
    for (Field field : type.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
        field.setAccessible(true);
        Object value = Shape.read(field, null);
        boolean fixed =
            Modifier.isFinal(field.getModifiers())
                && (field.getType().isPrimitive()
                    || value instanceof String
                    || (value instanceof Enum && Layout.of(value.getClass()).slots().isEmpty()));
        if (!fixed) {
          watched.add(new Watched(field, contents(field)));
          more.putIfAbsent(value, names.of(type) + "." + field.getName());
        }
      }
    }
    constants = more;
  }

  /** The field that holds this very object, if any does. Code may tell it from its like by that. */
  @Nullable String nameOf(Object value) {
    return constants.get(value);
  }

  /** The name of a field that has changed. */
  Optional<String> changed() {
    return watched.stream()
        .filter(each -> !each.contents.equals(contents(each.field)))
        .map(each -> each.field.getDeclaringClass().getSimpleName() + "." + each.field.getName())
        .findFirst();
  }

  private JsonNode contents(Field field) {
    Object value = Shape.read(field, null);
    GraphReader reader = new GraphReader(names, (each, held) -> held, this::libraryName);
    try {
      return value instanceof Enum<?> constant && field.isEnumConstant()
          ? reader.fields(constant, Json.object())
          : reader.read(value);
    } catch (GraphReader.Unreadable e) {
      return Json.object();
    }
  }

  /** A library's object may well keep a cache, so it is not looked into. */
  private @Nullable String libraryName(Object value) {
    Class<?> type = value.getClass();
    boolean open =
        Layout.isJdk(type)
            || isOwn.test(type)
            || type.isArray()
            || value instanceof Collection
            || value instanceof Map;
    return open ? null : names.of(type);
  }
}
