package hustings.spark;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The user's files, which each task gets under the same relative paths, so that the command line
 * reads as it does locally.
 */
final class ShippedFiles implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final long MOST_BYTES = 256L << 20;
  private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|[^\\s'\";&|]+");

  private final TreeMap<String, CompressedFile> byPath = new TreeMap<>();
  private long bytes;

  /**
   * Gathers the files below a folder that the arguments name, also inside a program's command.
   *
   * @param extra further files and folders
   */
  ShippedFiles(Path folder, List<String> arguments, List<String> extra) throws IOException {
    for (String name : arguments.stream().flatMap(ShippedFiles::possibleNames).toList()) {
      if (new File(folder.toFile(), name).isFile() && isBelow(name)) {
        add(folder, folder.resolve(name));
      }
    }
    for (String name : extra) {
      if (!new File(folder.toFile(), name).exists() || !isBelow(name)) {
        throw new BadInputException(
            SparkSettings.FILES
                + ": "
                + name
                + " is not a relative path to something in "
                + folder);
      }
      try (Stream<Path> all = Files.walk(folder.resolve(name), FileVisitOption.FOLLOW_LINKS)) {
        for (Path file : (Iterable<Path>) all.filter(Files::isRegularFile)::iterator) {
          add(folder, file);
        }
      }
    }
  }

  private static Stream<String> possibleNames(String argument) {
    String value = argument.replaceFirst("^--[a-z-]+=", "");
    return Stream.concat(
        Stream.of(value),
        WORD.matcher(value).results().map(word -> word.group().replaceAll("^['\"]|['\"]$", "")));
  }

  private static boolean isBelow(String name) {
    return !Path.of(name).isAbsolute() && !Path.of(name).normalize().startsWith("..");
  }

  private void add(Path folder, Path file) throws IOException {
    String path = folder.relativize(file).normalize().toString();
    if (byPath.containsKey(path)) {
      return;
    }
    bytes += Files.size(file);
    if (bytes > MOST_BYTES) {
      throw new BadInputException(
          "with " + path + ", the files to send pass the limit of " + (MOST_BYTES >> 20) + " MiB");
    }
    byPath.put(path, new CompressedFile(file));
  }

  void unpackIn(Path folder) throws IOException {
    for (Map.Entry<String, CompressedFile> file : byPath.entrySet()) {
      file.getValue().unpackTo(folder.resolve(file.getKey()));
    }
  }
}
