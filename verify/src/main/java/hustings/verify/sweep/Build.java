package hustings.verify.sweep;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import hustings.verify.Fingerprint;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Tells builds of Hustings apart by a digest of the sources, which the jars carry. Class files
 * would not do: they differ from one JDK to the next.
 */
final class Build {
  private static final String SOURCES = "META-INF/hustings-source";
  private static final String CURRENT = of(Build.class.getClassLoader());

  private Build() {}

  static String current() {
    return CURRENT;
  }

  static String of(ClassLoader loader) {
    Map<String, String> digests = new TreeMap<>();
    try {
      for (URL folder : Collections.list(loader.getResources(SOURCES))) {
        if (folder.openConnection() instanceof JarURLConnection entry) {
          try (FileSystem jar = FileSystems.newFileSystem(Path.of(entry.getJarFileURL().toURI()))) {
            add(jar.getPath(SOURCES), loader, digests);
          }
        } else {
          add(Path.of(folder.toURI()), loader, digests);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
    return Fingerprint.ofText(digests.toString());
  }

  private static void add(Path folder, ClassLoader loader, Map<String, String> digests)
      throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.toList()) {
        String name = folder.relativize(file).toString().replace('\\', '/');
        if (name.endsWith("pom.xml") || isCompiled(name, loader)) {
          String text = Files.readString(file, ISO_8859_1);
          digests.put(name, Fingerprint.ofText(text.replace("\r\n", "\n")));
        }
      }
    }
  }

  /** Maven leaves the copy of a deleted source behind, but not its class. */
  private static boolean isCompiled(String name, ClassLoader loader) {
    return name.endsWith(".java")
        && !name.endsWith("package-info.java")
        && loader.getResource(name.replaceFirst("java$", "class")) != null;
  }
}
