package hustings.verify.source;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The classes of one source file. They hide any of the same name, and their bytes can be read as
 * resources, as those of a jar can.
 */
final class CompiledClasses extends ClassLoader {
  private final Path file;
  private final Map<String, byte[]> classes;

  CompiledClasses(Path file, Map<String, byte[]> classes) {
    super(Algorithm.class.getClassLoader());
    this.file = file;
    this.classes = new TreeMap<>(classes);
  }

  Path file() {
    return file;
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
