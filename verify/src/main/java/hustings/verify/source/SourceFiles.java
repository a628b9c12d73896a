package hustings.verify.source;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Handlers;
import hustings.verify.json.FileErrors;
import hustings.verify.objects.MutableNode;
import hustings.verify.objects.NodeClass;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** Loads an algorithm from a user's {@code .java} file. Loading one runs its code. */
public final class SourceFiles {
  private static final long MAX_BYTES = 4L << 20;

  private SourceFiles() {}

  /** The algorithm that {@code ALG} stands for: a registered name, or a {@code .java} file. */
  public static Algorithm<?, ?> resolve(String nameOrFile) {
    return nameOrFile.endsWith(".java") ? load(Path.of(nameOrFile)) : Algorithms.named(nameOrFile);
  }

  /**
   * Compiles a file in memory and makes its algorithm.
   *
   * @throws InvalidInputException naming the file and, for a compile error, the line
   */
  public static Algorithm<?, ?> load(Path file) {
    return compile(file, read(file));
  }

  /**
   * Compiles a file that may have mutable nodes in place of an algorithm, and passes on whichever
   * it has.
   */
  public static <T> T load(
      Path file,
      ClassPath libraries,
      Function<Algorithm<?, ?>, T> algorithm,
      Function<NodeClass.Source, T> nodes) {
    CompiledClasses classes = Javac.compile(file, read(file), libraries);
    Class<?> type = choose(file, classes.types());
    if (MutableNode.class.isAssignableFrom(type)) {
      return nodes.apply(
          new NodeClass.Source(file.toString(), type.getName(), classes, classes.names()));
    } else if (!libraries.entries().isEmpty()) {
      throw new InvalidInputException(
          "--class-path is only for a MutableNode, and " + file + " has an Algorithm");
    }
    return algorithm.apply(algorithm(file, classes, type));
  }

  static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new InvalidInputException(
            file + " is larger than the limit of " + (MAX_BYTES >> 20) + " MiB");
      }
      // Windows editors begin a file with a byte order mark, which javac refuses.
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  /** The file that an algorithm was loaded from, as the user named it. */
  static Optional<Path> fileOf(Algorithm<?, ?> algorithm) {
    return algorithm.getClass().getClassLoader() instanceof CompiledClasses compiled
        ? Optional.of(compiled.file())
        : Optional.empty();
  }

  static Algorithm<?, ?> compile(Path file, String text) {
    CompiledClasses classes = Javac.compile(file, text, ClassPath.NONE);
    Class<?> type = choose(file, classes.types());
    if (MutableNode.class.isAssignableFrom(type)) {
      throw new InvalidInputException(
          file + " has a MutableNode, which is only the subject of check, run, campaign or replay");
    }
    return algorithm(file, classes, type);
  }

  private static Algorithm<?, ?> algorithm(Path file, CompiledClasses classes, Class<?> type) {
    classes.requireNoExit();
    Algorithm<?, ?> algorithm = instantiate(file, type);
    String name = algorithm.spec().name();
    if (Algorithms.all().stream().anyMatch(known -> known.spec().name().equals(name))) {
      // Its results and traces would pass for the reference's.
      throw new InvalidInputException(
          file + ": the name '" + name + "' belongs to a built-in algorithm; give spec() another");
    }
    return algorithm;
  }

  private static Class<?> choose(Path file, List<Class<?>> types) {
    List<Class<?>> algorithms =
        types.stream()
            .filter(
                type ->
                    Algorithm.class.isAssignableFrom(type)
                        || MutableNode.class.isAssignableFrom(type))
            .filter(type -> !Modifier.isAbstract(type.getModifiers()))
            .toList();
    List<Class<?>> main =
        algorithms.stream()
            .filter(type -> Modifier.isPublic(type.getModifiers()))
            .filter(type -> type.getEnclosingClass() == null)
            .toList();
    if (algorithms.size() == 1 || main.size() == 1) {
      return main.isEmpty() ? algorithms.get(0) : main.get(0);
    }
    throw new InvalidInputException(
        file
            + (algorithms.isEmpty()
                ? " has no class that implements hustings.model.Algorithm or extends hustings.verify.objects.MutableNode"
                : " has several algorithms; make one of them its only public top-level class"));
  }

  private static Algorithm<?, ?> instantiate(Path file, Class<?> type) {
    String making = "making " + type.getSimpleName();
    Algorithm<?, ?> algorithm = Handlers.watched(making, () -> construct(file, type));
    Spec unused = specOf(algorithm, file.toString());
    return algorithm;
  }

  private static Algorithm<?, ?> construct(Path file, Class<?> type) {
    try {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      return (Algorithm<?, ?>) constructor.newInstance();
    } catch (NoSuchMethodException e) {
      throw new InvalidInputException(
          file + ": " + type.getSimpleName() + " needs a constructor with no parameters", e);
    } catch (Throwable e) {
      Throwable cause = e instanceof InvocationTargetException call ? call.getTargetException() : e;
      throw new InvalidInputException(
          file + ": making " + type.getSimpleName() + " threw " + Handlers.describe(cause), e);
    }
  }

  /**
   * Asks a user's algorithm for its spec for the first time.
   *
   * @throws InvalidInputException if it gives none, since there is then no network to run it on
   */
  public static Spec specOf(Algorithm<?, ?> algorithm, String name) {
    try {
      return Objects.requireNonNull(
          Handlers.watched("spec()", algorithm::spec), "spec() returned null");
    } catch (Throwable e) {
      throw new InvalidInputException(name + ": spec() threw " + Handlers.describe(e), e);
    }
  }
}
