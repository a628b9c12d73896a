package hustings.verify.jpf;

import hustings.model.Algorithm;
import hustings.model.Bound;
import hustings.model.network.Configuration;
import hustings.model.network.Shape;
import hustings.verify.jpf.driver.Values;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Turns objects, with all that they hold, into bytecode that builds them again. They are copied
 * field by field, so an algorithm may have any constructor. That is not bytecode that a JVM would
 * verify, but JPF verifies none.
 */
final class Copier {
  /** The static field of the owner in which the copies are kept. */
  static final String SLOTS = "slots";

  static final Type OBJECT = Type.getType(Object.class);
  static final Type OBJECTS = Type.getType(Object[].class);

  private static final Map<Class<?>, Type> PRIMITIVES =
      Map.of(
          Boolean.class, Type.BOOLEAN_TYPE,
          Character.class, Type.CHAR_TYPE,
          Byte.class, Type.BYTE_TYPE,
          Short.class, Type.SHORT_TYPE,
          Integer.class, Type.INT_TYPE,
          Long.class, Type.LONG_TYPE,
          Float.class, Type.FLOAT_TYPE,
          Double.class, Type.DOUBLE_TYPE);

  /** Code that pushes a value, or that has an effect. */
  interface Code extends Consumer<GeneratorAdapter> {}

  private final Type owner;
  private final List<Code> statements = new ArrayList<>();
  private final IdentityHashMap<Object, Code> built = new IdentityHashMap<>();
  private final Set<ClassLoader> loaders = new LinkedHashSet<>();
  private int slots;

  /** Begins code for a class that has the field {@link #SLOTS}. */
  Copier(Type owner) {
    this.owner = owner;
  }

  List<Code> statements() {
    return statements;
  }

  /** How long the array of copies must be. */
  int slots() {
    return slots;
  }

  /** The loaders of the classes of the objects so far. */
  Set<ClassLoader> loaders() {
    return loaders;
  }

  private Code operand(@Nullable Object value, Class<?> declared) throws JpfException {
    return value != null && declared.isPrimitive() ? primitive(value) : reference(value);
  }

  private static Code primitive(Object value) {
    if (value instanceof Long number) {
      return code -> code.push(number);
    } else if (value instanceof Double number) {
      return code -> code.push(number);
    } else if (value instanceof Float number) {
      return code -> code.push(number);
    } else if (value instanceof Boolean flag) {
      return code -> code.push(flag);
    } else if (value instanceof Character character) {
      return code -> code.push(character);
    }
    return code -> code.push(((Number) value).intValue());
  }

  /** The code that pushes a copy of a value, once the statements have run. */
  Code reference(@Nullable Object value) throws JpfException {
    // A bound is a lambda, which cannot be copied; nothing under JPF reads it.
    if (value == null || value instanceof Bound.Limit) {
      return code -> code.push((String) null);
    }
    if (value.getClass().getClassLoader() != null) {
      loaders.add(value.getClass().getClassLoader());
    }
    Type unboxed = PRIMITIVES.get(value.getClass());
    if (unboxed != null) {
      return primitive(value).andThen(code -> code.valueOf(unboxed))::accept;
    } else if (value instanceof String text) {
      return code -> code.push(text);
    } else if (value instanceof Class<?> type) {
      return code -> code.push(Type.getType(type));
    } else if (value instanceof Enum<?> constant) {
      Type type = Type.getType(constant.getDeclaringClass());
      return code -> code.getStatic(type, constant.name(), type);
    }
    Code known = built.get(value);
    return known != null ? known : build(value);
  }

  private Code build(Object value) throws JpfException {
    Class<?> type = value.getClass();
    if (value instanceof Configuration given) {
      Object[] parts = {given.algorithm(), given.topology(), given.ids(), given.conditions()};
      return construct(value, Configuration.class.getConstructors()[0], parts);
    } else if (type.isArray()) {
      return array(value);
    } else if (Shape.isJdk(type.getName())) {
      return store(value, ofJdk(value));
    } else if (type.isHidden()) {
      throw cannotCopy("a lambda");
    }
    Constructor<?>[] constructors = type.getDeclaredConstructors();
    if (value instanceof Algorithm
        && constructors.length == 1
        && constructors[0].getParameterCount() == 0) {
      return construct(value, constructors[0]);
    }
    return copy(value);
  }

  private Code construct(Object value, Constructor<?> constructor, Object... arguments)
      throws JpfException {
    List<Code> operands = new ArrayList<>();
    for (Object argument : arguments) {
      operands.add(reference(argument));
    }
    Type type = Type.getType(value.getClass());
    return store(
        value,
        code -> {
          code.newInstance(type);
          code.dup();
          operands.forEach(operand -> operand.accept(code));
          code.invokeConstructor(type, Method.getMethod(constructor));
        });
  }

  private Code copy(Object value) throws JpfException {
    Code object = store(value, code -> code.newInstance(Type.getType(value.getClass())));
    Class<?> type = value.getClass();
    for (; !Shape.isJdk(type.getName()); type = type.getSuperclass()) {
      Type declarer = Type.getType(type);
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          Code content = operand(Shape.read(field, value), field.getType());
          statements.add(
              code -> {
                object.andThen(content).accept(code);
                code.putField(declarer, field.getName(), Type.getType(field.getType()));
              });
        }
      }
    }
    if (type != Object.class && type != Record.class) {
      throw cannotCopy("a " + type.getName());
    }
    return object;
  }

  private Code array(Object value) throws JpfException {
    Class<?> element = value.getClass().getComponentType();
    Code array =
        store(
            value,
            code -> {
              code.push(Array.getLength(value));
              code.newArray(Type.getType(element));
            });
    for (int index = 0; index < Array.getLength(value); index++) {
      Consumer<GeneratorAdapter> operands =
          array.andThen(primitive(index)).andThen(operand(Array.get(value, index), element));
      statements.add(operands.andThen(code -> code.arrayStore(Type.getType(element)))::accept);
    }
    return array;
  }

  private Code ofJdk(Object value) throws JpfException {
    if (value instanceof OptionalLong optional) {
      return optional.isEmpty()
          ? call(OptionalLong.class, "java.util.OptionalLong empty()")
          : call(
              OptionalLong.class,
              "java.util.OptionalLong of(long)",
              primitive(optional.getAsLong()));
    } else if (value instanceof OptionalInt optional) {
      return optional.isEmpty()
          ? call(OptionalInt.class, "java.util.OptionalInt empty()")
          : call(
              OptionalInt.class, "java.util.OptionalInt of(int)", primitive(optional.getAsInt()));
    } else if (value instanceof Optional<?> optional) {
      return call(
          Optional.class,
          "java.util.Optional ofNullable(Object)",
          reference(optional.orElse(null)));
    } else if (value instanceof List<?> list) {
      return collection("list", list);
    } else if (value instanceof Set<?> set) {
      boolean natural = set instanceof SortedSet<?> sorted && sorted.comparator() == null;
      return collection(natural ? "sortedSet" : isOrdered(set) ? "set" : "unorderedSet", set);
    } else if (value instanceof Map<?, ?> map) {
      List<Object> items = new ArrayList<>();
      map.forEach((key, item) -> items.addAll(Arrays.asList(key, item)));
      boolean natural = map instanceof SortedMap<?, ?> sorted && sorted.comparator() == null;
      return collection(natural ? "sortedMap" : isOrdered(map) ? "map" : "unorderedMap", items);
    }
    throw cannotCopy("a " + value.getClass().getName());
  }

  private static boolean isOrdered(Object items) {
    return Shape.of(items).isOrdered(items);
  }

  private Code collection(String kind, Collection<?> items) throws JpfException {
    return call(Values.class, "Object " + kind + "(Object[])", array(items.toArray()));
  }

  private static Code call(Class<?> type, String method, Code... arguments) {
    return code -> {
      for (Code argument : arguments) {
        argument.accept(code);
      }
      Bytecode.call(code, type, method);
    };
  }

  /** Evaluates an expression once, into a slot, and gives the code that reads the slot. */
  private Code store(Object value, Code expression) {
    int slot = slots++;
    Code address =
        code -> {
          code.getStatic(owner, SLOTS, OBJECTS);
          code.push(slot);
        };
    statements.add(address.andThen(expression).andThen(code -> code.arrayStore(OBJECT))::accept);
    Code load = address.andThen(code -> code.arrayLoad(OBJECT))::accept;
    built.put(value, load);
    return load;
  }

  private static JpfException cannotCopy(String what) {
    return new JpfException(
        "JPF cannot run this algorithm: it holds "
            + what
            + ", which cannot be copied into JPF. JPF runs Java classes, not outside programs;"
            + " give the class one constructor, with no parameters, or use --engine explore");
  }
}
