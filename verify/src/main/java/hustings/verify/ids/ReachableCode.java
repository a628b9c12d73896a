package hustings.verify.ids;

import static hustings.verify.ids.LongFlow.ID;

import hustings.model.Algorithm;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.network.Opaque;
import hustings.model.network.Shape;
import hustings.verify.ids.IdUsage.Level;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds every method that a handler can reach, and has each scanned. A virtual call reaches its
 * method in every class of which there can be an object: one that reachable code makes, or that it
 * reads from a static field or from the algorithm.
 */
final class ReachableCode {
  /** The analysis cannot go on. */
  static final class DoubtException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    DoubtException(String why) {
      super(why, null, false, false);
    }
  }

  private record Call(Class<?> owner, String name, String descriptor) {}

  private record Body(Class<?> owner, MethodNode method) {}

  final LongFlow flow = new LongFlow();
  final Map<String, String> contractCalls = new TreeMap<>();

  /** Those whose constructors may let an object be seen before its fields are set. */
  final Set<Class<?>> leaking = new HashSet<>();

  private final Algorithm<?, ?> algorithm;
  private final Map<Class<?>, ClassNode> files = new HashMap<>();
  private final Set<Class<?>> made = new LinkedHashSet<>();
  private final Set<Call> virtualCalls = new LinkedHashSet<>();
  private final Set<Body> reached = new HashSet<>();
  private final Deque<Body> pending = new ArrayDeque<>();
  private final Map<Field, String> readAt = new LinkedHashMap<>();
  private final List<Object> shared = new ArrayList<>();

  ReachableCode(Algorithm<?, ?> algorithm) {
    this.algorithm = algorithm;
  }

  IdUsage usage() {
    if (algorithm instanceof Opaque) {
      return IdUsage.unknown("the handlers are not Java classes that can be read");
    }
    try {
      share(algorithm, algorithm.spec().name());
      for (Method method : methods(Algorithm.class)) {
        if (List.of(method.getParameterTypes()).contains(Node.class)) {
          callBack(method);
        }
      }
      for (Method method : methods(NodeState.class)) {
        // The engines read a plain long, such as a term, as a number.
        String descriptor = Type.getMethodDescriptor(method);
        String result = parameter(method.getName(), descriptor, -1);
        flow.use(result, Level.INSPECTED, "NodeState." + method.getName() + "() may give an id");
        callVirtual(NodeState.class, method.getName(), descriptor);
      }
      while (!pending.isEmpty()) {
        Body body = pending.remove();
        new MethodScan(this, body.owner, file(body.owner).sourceFile, body.method).run();
      }
      return conclude();
    } catch (DoubtException e) {
      return IdUsage.unknown(String.valueOf(e.getMessage()));
    } catch (LinkageError e) {
      return IdUsage.unknown("a class cannot be loaded: " + e);
    }
  }

  private IdUsage conclude() {
    Set<String> idFields = new TreeSet<>();
    for (Class<?> type : made) {
      boolean leaks = supertypes(type).stream().anyMatch(leaking::contains);
      for (Field field : IdLayout.fields(type)) {
        String place = IdLayout.name(field);
        if (field.getType() == long.class && flow.holdsIds(place)) {
          idFields.add(place);
          if (leaks || !Modifier.isFinal(field.getModifiers())) {
            flow.use(ID, Level.INSPECTED, place + " may be read while it is still the constant 0");
          }
        }
      }
    }
    LongFlow.Use use = flow.furthest();
    boolean callsEquals = virtualCalls.stream().anyMatch(call -> call.name.equals("equals"));
    return new IdUsage(
        use.level(), use.words(), contractCalls, new IdLayout(idFields, callsEquals));
  }

  /** Whether a class is known by what it promises, and not by its code. */
  static boolean isExternal(Class<?> type) {
    return type.isArray()
        || Shape.isJdk(type.getName())
        || type == Node.class
        || type == Outbox.class;
  }

  /** A class, and all that it extends or implements, its superclasses first. */
  static Set<Class<?>> supertypes(Class<?> type) {
    Set<Class<?>> all = new LinkedHashSet<>();
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      all.add(each);
    }
    for (Class<?> each : List.copyOf(all)) {
      for (Class<?> implemented : each.getInterfaces()) {
        all.addAll(supertypes(implemented));
      }
    }
    return all;
  }

  /** Notes that there can be objects of a class, or lambdas of an interface. */
  void make(Class<?> type, String at) {
    if (isExternal(type) || !made.add(type)) {
      return;
    }
    for (Call call : List.copyOf(virtualCalls)) {
      dispatch(call, type);
    }
    for (Class<?> parent : supertypes(type)) {
      if (!isExternal(parent) || parent == Object.class || parent == Record.class) {
        continue;
      } else if (!parent.isInterface() && parent != Enum.class) {
        throw new DoubtException(at + " uses a subclass of " + parent.getName());
      }
      // The JDK may call these. None of its allowed methods hashes or prints.
      methods(parent).stream()
          .filter(method -> !method.getName().matches("equals|hashCode|toString"))
          .forEach(this::callBack);
    }
  }

  private static List<Method> methods(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .sorted(Comparator.comparing(Method::toString))
        .toList();
  }

  /** A call from code that is not scanned. */
  private void callBack(Method method) {
    String descriptor = Type.getMethodDescriptor(method);
    takesIds(method.getName(), descriptor);
    callVirtual(method.getDeclaringClass(), method.getName(), descriptor);
  }

  /** Takes every long that goes into or comes out of a method for an id. */
  void takesIds(String name, String descriptor) {
    for (int index = -1; index < Type.getArgumentCount(descriptor); index++) {
      flow.join(parameter(name, descriptor, index), ID);
    }
  }

  /** The place of a parameter, or for -1 of the result. Methods that look alike share them. */
  static String parameter(String name, String descriptor, int index) {
    return name + descriptor + index;
  }

  void callVirtual(Class<?> owner, String name, String descriptor) {
    Call call = new Call(owner, name, descriptor);
    if (virtualCalls.add(call)) {
      made.forEach(type -> dispatch(call, type));
    }
  }

  private void dispatch(Call call, Class<?> type) {
    if (call.owner.isAssignableFrom(type)) {
      boolean unused = call(type, call.name, call.descriptor);
    }
  }

  /** Reaches a method wherever a class or its supertypes declare it. Says whether any does. */
  boolean call(Class<?> type, String name, String descriptor) {
    boolean declared = false;
    for (Class<?> owner : name.equals("<init>") ? Set.<Class<?>>of(type) : supertypes(type)) {
      for (MethodNode method : isExternal(owner) ? List.<MethodNode>of() : file(owner).methods) {
        if (method.name.equals(name) && method.desc.equals(descriptor)) {
          declared = true;
          Body body = new Body(owner, method);
          if ((method.access & Opcodes.ACC_ABSTRACT) == 0 && reached.add(body)) {
            pending.add(body);
          }
        }
      }
    }
    return declared;
  }

  /** Notes a read of a field. What it holds before the election is a constant. */
  void read(Field field, String at) {
    if (readAt.putIfAbsent(field, at) != null) {
      return;
    } else if (Modifier.isStatic(field.getModifiers())) {
      share(field, null, at);
    }
    for (Object owner : List.copyOf(shared)) {
      if (field.getDeclaringClass().isInstance(owner)) {
        share(field, owner, at);
      }
    }
  }

  private void share(Field field, @Nullable Object owner, String at) {
    String reads = at + " reads " + field.getName();
    if (!Modifier.isFinal(field.getModifiers()) || !field.trySetAccessible()) {
      throw new DoubtException(reads + ", which all nodes share and which is not a constant");
    }
    Object value = Shape.read(field, owner);
    if (field.getType() != long.class) {
      share(value, reads);
    } else if (value instanceof Long number && number >= 0) {
      flow.use(IdLayout.name(field), Level.INSPECTED, reads + ", a constant, as an id");
    }
  }

  private void share(@Nullable Object value, String reads) {
    if (value == null || IdLayout.isScalar(value)) {
      return;
    }
    Class<?> type = value.getClass();
    Class<?> item = type.getComponentType();
    if (value instanceof Long number) {
      if (number >= 0) {
        flow.use(ID, Level.INSPECTED, reads + ", which holds a constant that may be an id");
      }
    } else if (value instanceof OptionalLong optional) {
      optional.ifPresent(number -> share(number, reads));
    } else if (value instanceof Optional<?>
        || IdLayout.isImmutableList(value)
        || (item != null && item != long.class && (item.isPrimitive() || item.isEnum()))) {
      for (Object each : Shape.of(value).items(value)) {
        share(each, reads);
      }
    } else if (isExternal(type) || type.isHidden() || value instanceof Opaque) {
      throw new DoubtException(
          reads + ", which all nodes share and which holds a " + type.getSimpleName());
    } else if (shared.stream().noneMatch(known -> known == value)) {
      shared.add(value);
      make(type, reads);
      for (Field field : IdLayout.fields(type)) {
        String at = readAt.get(field);
        if (at != null) {
          share(field, value, at);
        }
      }
    }
  }

  private ClassNode file(Class<?> type) {
    return files.computeIfAbsent(type, ReachableCode::parse);
  }

  private static ClassNode parse(Class<?> type) {
    String unreadable = "the bytecode of " + type.getName() + " cannot be read";
    try (InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class")) {
      if (in == null) {
        throw new DoubtException(unreadable);
      }
      ClassNode file = new ClassNode();
      new ClassReader(in).accept(file, ClassReader.EXPAND_FRAMES);
      // Older classes need not give the types on the stack.
      if ((file.version & 0xffff) < Opcodes.V1_7) {
        throw new DoubtException(unreadable);
      }
      return file;
    } catch (IOException | IllegalArgumentException e) {
      throw new DoubtException(unreadable);
    }
  }
}
