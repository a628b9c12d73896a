package hustings.verify.program;

import hustings.verify.Fingerprint;
import hustings.verify.json.FileErrors;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The files that a command line names, such as its script. Those that they load are not seen. */
public final class NamedFiles {
  private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|[^\\s'\";&|]+");
  private static final long LARGEST_READ = 64L << 20;

  private NamedFiles() {}

  public static List<String> fingerprints(String commandLine) {
    return of(commandLine).stream().map(NamedFiles::fingerprint).toList();
  }

  public static List<Path> of(String commandLine) {
    return WORD.matcher(commandLine)
        .results()
        .map(word -> new File(word.group().replaceAll("^['\"]|['\"]$", "")))
        .filter(File::isFile)
        .map(File::toPath)
        .toList();
  }

  private static String fingerprint(Path file) {
    try {
      return Files.size(file) > LARGEST_READ
          ? Files.size(file) + " " + Files.getLastModifiedTime(file)
          : Fingerprint.ofBytes(Files.readAllBytes(file));
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }
}
