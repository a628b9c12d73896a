package hustings.verify.source;

import hustings.model.InvalidInputException;
import hustings.verify.json.FileErrors;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The jars and folders that a user's file needs. */
public record ClassPath(List<Path> entries) {
  public static final ClassPath NONE = new ClassPath(List.of());

  /** Reads one as {@code java} does, with {@code lib/*} for the jars in a folder. */
  public static ClassPath parse(String text) {
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      boolean jars = entry.equals("*") || entry.endsWith("/*");
      Path path = Path.of(jars ? entry.substring(0, entry.length() - 1) : entry);
      if (!Files.exists(path)) {
        throw new InvalidInputException("--class-path: there is no file or folder " + path);
      }
      entries.addAll(jars ? jarsIn(path) : List.of(path));
    }
    return new ClassPath(List.copyOf(entries));
  }

  private static List<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.list(folder)) {
      return files.filter(file -> file.toString().endsWith(".jar")).sorted().toList();
    } catch (IOException e) {
      throw FileErrors.cannot("read", folder, e);
    }
  }

  /** A loader whose files hide those of the libraries that come with Hustings. */
  ClassLoader loader() {
    ClassLoader hustings = ClassPath.class.getClassLoader();
    if (entries.isEmpty()) {
      return hustings;
    }
    return new URLClassLoader(entries.stream().map(ClassPath::url).toArray(URL[]::new), hustings) {
      @Override
      public @Nullable URL getResource(String name) {
        URL own = findResource(name);
        return own == null ? super.getResource(name) : own;
      }
    };
  }

  private static URL url(Path entry) {
    try {
      return entry.toUri().toURL();
    } catch (MalformedURLException e) {
      throw FileErrors.cannot("read", entry, e);
    }
  }
}
