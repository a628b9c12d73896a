package hustings.verify.ids;

import hustings.model.Algorithm;
import hustings.model.network.Contents;
import hustings.model.network.Shape;
import hustings.verify.ids.AbstractValue.Composite;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Takes the ids out of states and messages, and puts others in. They are the longs that are not
 * negative, and are boxed or lie in a field that ids can reach.
 */
public final class IdLayout {
  private record Form(List<Field> fields, List<String> names) {}

  private static final ClassValue<Form> FORMS =
      new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
          List<Field> fields = new ArrayList<>();
          List<String> names = new ArrayList<>();
          Class<?> owner = type;
          for (; owner != null && !Shape.isJdk(owner.getName()); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
              if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                fields.add(field);
                names.add(name(field));
              }
            }
          }
          return new Form(fields, names);
        }
      };

  private static final ClassValue<Constructor<?>> CONSTRUCTORS =
      new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
          List<Class<?>> types = new ArrayList<>();
          for (Field field : fields(type)) {
            types.add(field.getType());
          }
          Constructor<?> best = type.getDeclaredConstructors()[0];
          for (Constructor<?> each : type.getDeclaredConstructors()) {
            best = Arrays.asList(each.getParameterTypes()).equals(types) ? each : best;
          }
          best.setAccessible(true);
          return best;
        }
      };

  private final Set<String> idFields;

  /** If so, an object that is not a value may be told from its copy. */
  private final boolean callsEquals;

  IdLayout(Set<String> idFields, boolean callsEquals) {
    this.idFields = new LinkedHashSet<>(idFields);
    this.callsEquals = callsEquals;
  }

  /** The instance fields that are not the JDK's. */
  static List<Field> fields(Class<?> type) {
    return FORMS.get(type).fields;
  }

  static String name(Field field) {
    return field.getDeclaringClass().getName() + "." + field.getName();
  }

  /** Whether a value is one of the JDK's that holds no long and no object. */
  static boolean isScalar(Object value) {
    return value instanceof Integer
        || value instanceof Boolean
        || value instanceof String
        || value instanceof OptionalInt
        || value instanceof Character
        || value instanceof Short
        || value instanceof Byte
        || value instanceof Double
        || value instanceof Float;
  }

  /** A value as the tree of an {@link AbstractValue}. */
  @Nullable Object takeApart(@Nullable Object value, LongFunction<IdClass> classes) {
    if (value instanceof Long number) {
      return number < 0 ? number : classes.apply(number);
    } else if (value instanceof IdClass) {
      throw cannotHold(value);
    } else if (value == null
        || isScalar(value)
        || value instanceof Enum
        || value instanceof Algorithm) {
      return value;
    }
    Class<?> type = value.getClass();
    Shape shape = Shape.of(value);
    List<@Nullable Object> parts = new ArrayList<>();
    if (callsEquals && (type.isArray() || (shape.isFields() && !(value instanceof Record)))) {
      throw cannotHold(value);
    } else if (value instanceof OptionalLong optional) {
      parts.add(optional.isPresent() ? takeApart(optional.getAsLong(), classes) : null);
    } else if (shape.isFields() && !type.getName().contains("$$Lambda")) {
      Form form = FORMS.get(type);
      for (int index = 0; index < form.fields.size(); index++) {
        Field field = form.fields.get(index);
        Object part = Shape.read(field, value);
        boolean plain = field.getType() == long.class && !idFields.contains(form.names.get(index));
        parts.add(plain ? part : takeApart(part, classes));
      }
    } else if (type.isArray()
        || value instanceof Optional
        || (value instanceof List && Shape.isJdk(type.getName()))) {
      for (Object item : shape.items(value)) {
        parts.add(takeApart(item, classes));
      }
      type = value instanceof List && !(value instanceof ArrayList) ? List.class : type;
    } else {
      throw cannotHold(value);
    }
    for (Object part : parts) {
      if (part instanceof IdClass || part instanceof Composite) {
        return new Composite(type.getName(), type, parts);
      }
    }
    return value;
  }

  static boolean isImmutable(@Nullable Object tree) {
    if (tree == null
        || isScalar(tree)
        || tree instanceof Long
        || tree instanceof OptionalLong
        || tree instanceof Enum) {
      return true;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    if (tree instanceof Composite composite) {
      Class<?> type = composite.type();
      if (type.getSuperclass() != Record.class
          && type != List.class
          && type != Optional.class
          && type != OptionalLong.class) {
        return false;
      }
      parts = composite.parts();
    } else if (tree instanceof Record) {
      for (Field field : fields(tree.getClass())) {
        parts.add(Shape.read(field, tree));
      }
    } else if (tree instanceof Optional || isImmutableList(tree)) {
      parts = Arrays.asList(Shape.of(tree).items(tree));
    } else {
      return false;
    }
    for (Object part : parts) {
      if (!isImmutable(part)) {
        return false;
      }
    }
    return true;
  }

  static boolean isImmutableList(Object value) {
    return value instanceof List && value.getClass().getName().startsWith("java.util.Immutable");
  }

  private static AbstractionException cannotHold(Object value) {
    return new AbstractionException(
        "keeps or sends a "
            + value.getClass().getTypeName()
            + ", which cannot be copied with other ids; use records, lists and optionals");
  }

  /** A value from its tree, with the ids in the order of {@link AbstractValue#ids}. */
  static @Nullable Object build(@Nullable Object tree, Iterator<Long> ids) {
    if (!(tree instanceof Composite composite)) {
      return tree instanceof IdClass ? ids.next() : tree;
    }
    Class<?> type = composite.type();
    @Nullable Object[] parts = new Object[composite.parts().size()];
    for (int index = 0; index < parts.length; index++) {
      parts[index] = build(composite.parts().get(index), ids);
    }
    if (type == OptionalLong.class) {
      return OptionalLong.of((Long) Objects.requireNonNull(parts[0]));
    } else if (type == Optional.class) {
      return Optional.ofNullable(parts[0]);
    } else if (type == List.class || type == ArrayList.class) {
      List<@Nullable Object> items = new ArrayList<>(Arrays.asList(parts));
      return type == ArrayList.class
          ? items
          : items.contains(null) ? Collections.unmodifiableList(items) : List.copyOf(items);
    } else if (type.isArray()) {
      Object array = Array.newInstance(type.getComponentType(), parts.length);
      System.arraycopy(parts, 0, array, 0, parts.length);
      return array;
    }
    try {
      return construct(type, parts);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new AbstractionException(
          "keeps or sends a "
              + type.getName()
              + ", whose constructor cannot make a copy with other ids");
    }
  }

  /** A record's fields cannot be set, so its constructor must keep what it is given. */
  private static Object construct(Class<?> type, @Nullable Object[] parts)
      throws ReflectiveOperationException {
    Constructor<?> constructor = CONSTRUCTORS.get(type);
    List<Field> fields = fields(type);
    boolean record = type.getSuperclass() == Record.class;
    Object copy = constructor.newInstance(record ? parts : arguments(constructor, fields, parts));
    for (int index = 0; index < parts.length; index++) {
      if (!record) {
        fields.get(index).set(copy, parts[index]);
      } else if (!Contents.equal(fields.get(index).get(copy), parts[index])) {
        throw new InstantiationException();
      }
    }
    return copy;
  }

  /** For each parameter, the value of some field of its type, or else the default. */
  private static @Nullable Object[] arguments(
      Constructor<?> constructor, List<Field> fields, @Nullable Object[] parts) {
    Class<?>[] types = constructor.getParameterTypes();
    @Nullable Object[] arguments = new Object[types.length];
    for (int index = 0; index < types.length; index++) {
      arguments[index] = Array.get(Array.newInstance(types[index], 1), 0);
      for (int part = 0; part < parts.length; part++) {
        arguments[index] =
            fields.get(part).getType() == types[index] ? parts[part] : arguments[index];
      }
    }
    return arguments;
  }
}
