package hustings.verify.jpf;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;

/** The JDK 17 that runs JPF, and whose library JPF interprets. */
record Jdk(Path home) {
  static final String VARIABLE = "JPF_JAVA_HOME";

  private static final Map<Path, byte[]> REWRITTEN = new HashMap<>();

  /**
   * The one that the user names, or else the one that is running.
   *
   * @param running the feature version of that
   */
  static Jdk find(@Nullable String named, Path runningHome, int running) throws JpfException {
    String advice = "; set " + VARIABLE + " to the folder of a JDK 17";
    if (named == null || named.isBlank()) {
      if (running != 17) {
        throw new JpfException("JPF runs only on Java 17, and this is Java " + running + advice);
      }
      return new Jdk(runningHome);
    }
    try {
      Path home = Path.of(named).toAbsolutePath();
      if (Files.readAllLines(home.resolve("release")).stream()
          .anyMatch(line -> line.matches("JAVA_VERSION=\"17\\b.*"))) {
        return new Jdk(home);
      }
    } catch (IOException | InvalidPathException e) {
      throw new JpfException(VARIABLE + " names " + named + ", which is no JDK" + advice, e);
    }
    throw new JpfException(VARIABLE + " names " + named + ", which is not Java 17" + advice);
  }

  Path java() {
    return home.resolve("bin").resolve("java");
  }

  /** A jar of its streams and comparators, as {@link CallRewriter} changes them. */
  byte[] rewritten() throws IOException {
    synchronized (REWRITTEN) {
      if (!REWRITTEN.containsKey(home)) {
        try (FileSystem image =
            FileSystems.newFileSystem(URI.create("jrt:/"), Map.of("java.home", home.toString()))) {
          REWRITTEN.put(home, rewrite(image.getPath("/modules/java.base/java/util")));
        }
      }
      return Objects.requireNonNull(REWRITTEN.get(home));
    }
  }

  private static byte[] rewrite(Path util) throws IOException {
    List<Path> files =
        new ArrayList<>(
            List.of(
                util.resolve("Comparator.class"),
                util.resolve("StringJoiner.class"),
                util.resolve("Map$Entry.class")));
    try (Stream<Path> streams = Files.list(util.resolve("stream"))) {
      streams.forEach(files::add);
    }
    Map<String, byte[]> classes = new HashMap<>();
    for (Path file : files) {
      ClassReader reader = new ClassReader(Files.readAllBytes(file));
      ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
      CallRewriter calls = new CallRewriter(writer);
      reader.accept(calls, ClassReader.SKIP_FRAMES);
      if (calls.hasChanged()) {
        classes.put(reader.getClassName(), writer.toByteArray());
        classes.putAll(calls.lambdas);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream jar = new ZipOutputStream(bytes)) {
      jar.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> type : classes.entrySet()) {
        jar.putNextEntry(new ZipEntry("modules/java.base/" + type.getKey() + ".class"));
        jar.write(type.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
