package hustings.verify.vectors;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.NodeState;
import hustings.model.algorithms.Algorithms;
import hustings.verify.Resources;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A copy of an algorithm whose handlers report their branches to {@link Probes}. So does all the
 * code of the same package that they can call.
 */
final class Instrumented extends ClassLoader {
  private final Class<?> original;
  private final String ownPackage;
  private final Map<String, ClassNode> classes = new TreeMap<>();
  private final Branches branches = new Branches();
  private final Algorithm<?, ?> algorithm;

  Instrumented(Algorithm<?, ?> plain) {
    super(plain.getClass().getClassLoader());
    original = plain.getClass();
    ownPackage = plain.getClass().getPackageName();
    Set<MethodNode> handlerCode = handlerCode(Type.getInternalName(plain.getClass()));
    for (ClassNode type : classes.values()) {
      type.methods.stream()
          .filter(handlerCode::contains)
          .forEach(method -> branches.probe(type, method));
    }
    algorithm = copy(plain);
  }

  Algorithm<?, ?> algorithm() {
    return algorithm;
  }

  /** The file and line of each outcome, by its number. */
  List<String> outcomes() {
    return branches.places();
  }

  private Algorithm<?, ?> copy(Algorithm<?, ?> plain) {
    try {
      if (plain.getClass().getPackage() == Algorithms.class.getPackage()) {
        Method named = loadClass(Algorithms.class.getName()).getMethod("named", String.class);
        return (Algorithm<?, ?>) named.invoke(null, plain.spec().name());
      }
      Constructor<?> constructor = loadClass(plain.getClass().getName()).getDeclaredConstructor();
      constructor.setAccessible(true);
      return (Algorithm<?, ?>) constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new InvalidInputException("cannot make a second " + plain.spec().name() + ": " + e, e);
    }
  }

  /** Calls are followed by name and descriptor, which finds every override as well. */
  private Set<MethodNode> handlerCode(String main) {
    read(main);
    Set<String> called = new HashSet<>();
    Stream.of(Algorithm.class, NodeState.class)
        .flatMap(contract -> Stream.of(contract.getMethods()))
        .filter(method -> !Set.of("spec", "properties").contains(method.getName()))
        .forEach(method -> called.add(method.getName() + Type.getMethodDescriptor(method)));
    Set<MethodNode> found = new HashSet<>();
    int before;
    do {
      before = found.size() + classes.size();
      for (ClassNode type : List.copyOf(classes.values())) {
        for (MethodNode method : type.methods) {
          String name = method.name.equals("<init>") ? type.name + method.name : method.name;
          if (called.contains(name + method.desc) && found.add(method)) {
            method.instructions.forEach(instruction -> follow(instruction, called));
          }
        }
      }
    } while (found.size() + classes.size() > before);
    return found;
  }

  private void follow(AbstractInsnNode instruction, Set<String> called) {
    if (instruction instanceof MethodInsnNode call) {
      follow(call.owner, call.name, call.desc, called);
    } else if (instruction instanceof FieldInsnNode field) {
      read(field.owner);
    } else if (instruction instanceof InvokeDynamicInsnNode lambda) {
      for (Object argument : lambda.bsmArgs) {
        if (argument instanceof Handle handle) {
          follow(handle.getOwner(), handle.getName(), handle.getDesc(), called);
        }
      }
    }
  }

  private void follow(String owner, String name, String descriptor, Set<String> called) {
    if (read(owner)) {
      called.add((name.equals("<init>") ? owner + name : name) + descriptor);
    }
  }

  /** Reads a class, and says whether it is of the algorithm's package. */
  private boolean read(String name) {
    if (!isOwn(name.replace('/', '.'))) {
      return false;
    } else if (!classes.containsKey(name)) {
      ClassNode type = new ClassNode();
      new ClassReader(Resources.classFile(original, name)).accept(type, 0);
      classes.put(name, type);
      read(type.superName);
      type.interfaces.forEach(this::read);
    }
    return true;
  }

  private boolean isOwn(String name) {
    return !name.startsWith("[")
        && name.substring(0, Math.max(0, name.lastIndexOf('.'))).equals(ownPackage);
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    Class<?> loaded = isOwn(name) ? findLoadedClass(name) : super.loadClass(name, resolve);
    if (loaded != null) {
      return loaded;
    }
    ClassNode probed = classes.get(name.replace('.', '/'));
    byte[] bytes = probed == null ? Resources.classFile(original, name) : write(probed);
    return defineClass(name, bytes, 0, bytes.length);
  }

  private static byte[] write(ClassNode type) {
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    type.accept(writer);
    return writer.toByteArray();
  }
}
