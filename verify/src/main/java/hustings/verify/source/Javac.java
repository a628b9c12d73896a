package hustings.verify.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.verify.json.FileErrors;
import hustings.verify.objects.MutableNode;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/** The JDK's compiler, on one source text, against the model contract. It writes no files. */
final class Javac {
  private static final int MOST_ERRORS_SHOWN = 5;

  private Javac() {}

  static CompiledClasses compile(Path file, String text, ClassPath libraries) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw new InvalidInputException("compiling " + file + " needs a JDK, and this is a JRE");
    }
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    // Java 17's classes and library on any JDK, so that a file works wherever Hustings and JPF do.
    List<String> options =
        List.of("-g", "-proc:none", "--release", "17", "-sourcepath", "", "-cp", path(libraries));
    try (InMemory output =
        new InMemory(compiler.getStandardFileManager(problems, Locale.ROOT, UTF_8))) {
      if (!compiler
          .getTask(
              Writer.nullWriter(), output, problems, options, null, List.of(source(file, text)))
          .call()) {
        throw new InvalidInputException(describe(file, problems));
      }
      return new CompiledClasses(file, output.classes, libraries);
    } catch (IOException e) {
      throw FileErrors.cannot("compile", file, e);
    }
  }

  private static String path(ClassPath libraries) {
    Stream<Path> contract =
        Stream.of(Algorithm.class, MutableNode.class, Nullable.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
            .map(location -> Path.of(URI.create(location)));
    return Stream.concat(libraries.entries().stream(), contract)
        .map(Path::toString)
        .distinct()
        .collect(joining(File.pathSeparator));
  }

  private static JavaFileObject source(Path file, String text) {
    return new SimpleJavaFileObject(file.toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }

      /** As with {@code java File.java}, the file need not be named after its class. */
      @Override
      public boolean isNameCompatible(String simpleName, Kind kind) {
        return !simpleName.endsWith("-info");
      }
    };
  }

  private static String describe(Path file, DiagnosticCollector<JavaFileObject> problems) {
    List<String> errors =
        problems.getDiagnostics().stream()
            .filter(problem -> problem.getKind() == Diagnostic.Kind.ERROR)
            .map(
                error ->
                    file
                        + ":"
                        + error.getLineNumber()
                        + ": "
                        + error
                            .getMessage(Locale.ROOT)
                            .replaceAll("\\R", ",")
                            .replaceAll("\\s+", " "))
            .toList();
    int hidden = errors.size() - MOST_ERRORS_SHOWN;
    return errors.stream().limit(MOST_ERRORS_SHOWN).collect(joining("; "))
        + (hidden > 0 ? "; and " + hidden + " more" : "");
  }

  private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, byte[]> classes = new HashMap<>();

    InMemory(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      return new SimpleJavaFileObject(URI.create("memory:/Output.class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              classes.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
