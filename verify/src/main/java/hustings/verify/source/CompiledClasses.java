package hustings.verify.source;

import hustings.model.InvalidInputException;
import hustings.verify.Fingerprint;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The classes of one source file. They hide any of the same name, and their bytes can be read as
 * resources, as those of a jar can.
 */
final class CompiledClasses extends ClassLoader implements Fingerprint.Custom {
  private static final Set<String> EXITS =
      Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");

  private final Path file;
  private final Map<String, byte[]> classes;

  CompiledClasses(Path file, Map<String, byte[]> classes, ClassPath libraries) {
    super(libraries.loader());
    this.file = file;
    this.classes = new TreeMap<>(classes);
  }

  /** Of every class, since a helper beside the algorithm changes its results too. */
  @Override
  public String fingerprint() {
    return Fingerprint.ofText(
        classes.values().stream().map(Fingerprint::ofBytes).toList().toString());
  }

  /** A handler that ended the JVM would end the check with no verdict, and perhaps with exit 0. */
  void requireNoExit() {
    for (byte[] bytes : classes.values()) {
      ClassNode type = new ClassNode();
      new ClassReader(bytes).accept(type, 0);
      type.methods.stream()
          .filter(method -> !method.name.equals("main"))
          .forEach(this::requireNoExit);
    }
  }

  private void requireNoExit(MethodNode method) {
    int line = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction instanceof MethodInsnNode call
          && EXITS.contains(call.owner + "." + call.name)) {
        throw new InvalidInputException(
            file
                + ":"
                + line
                + ": an algorithm cannot end the process; a node that is done just returns its state");
      }
    }
  }

  Path file() {
    return file;
  }

  Set<String> names() {
    return classes.keySet();
  }

  List<Class<?>> types() {
    List<Class<?>> types = new ArrayList<>();
    for (String name : classes.keySet()) {
      try {
        types.add(loadClass(name));
      } catch (ClassNotFoundException | LinkageError | SecurityException e) {
        throw new InvalidInputException(file + ": cannot load " + name + ": " + e, e);
      }
    }
    return types;
  }

  @Override
  protected synchronized Class<?> loadClass(String name, boolean resolve)
      throws ClassNotFoundException {
    byte[] bytes = classes.get(name);
    if (bytes == null) {
      return super.loadClass(name, resolve);
    }
    Class<?> loaded = findLoadedClass(name);
    return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
  }

  @Override
  public @Nullable InputStream getResourceAsStream(String path) {
    byte[] bytes = classes.get(path.replaceFirst("\\.class$", "").replace('/', '.'));
    return bytes == null ? super.getResourceAsStream(path) : new ByteArrayInputStream(bytes);
  }
}
