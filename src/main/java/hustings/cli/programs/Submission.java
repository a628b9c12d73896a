package hustings.cli.programs;

import static java.nio.file.FileVisitOption.FOLLOW_LINKS;

import hustings.model.InvalidInputException;
import hustings.verify.Fingerprint;
import hustings.verify.json.FileErrors;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One file among many programs to verify. */
record Submission(Path file) {
  private static final Map<String, String> RUNNERS =
      Map.of(
          "py", "python3",
          "js", "node",
          "cjs", "node",
          "mjs", "node",
          "java", "java",
          "jar", "java -jar",
          "rb", "ruby",
          "sh", "sh");

  private static final Pattern WILDCARD = Pattern.compile("[*?\\[{]");
  private static final int LONGEST_STEM = 80;

  /**
   * The files that a glob matches, or that a folder holds, or one file. Hidden files and copies of
   * the helpers are left out.
   */
  static List<Submission> matching(String glob) {
    File literal = new File(glob);
    if (literal.isFile()) {
      return isHelper(literal.getName()) ? List.of() : List.of(new Submission(literal.toPath()));
    } else if (literal.isDirectory()) {
      return under(literal.toPath(), "*");
    }
    Matcher wildcard = WILDCARD.matcher(glob);
    if (!wildcard.find()) {
      throw new InvalidInputException("--programs: there is no file " + glob);
    }
    int fixed = glob.lastIndexOf('/', wildcard.start()) + 1;
    return under(Path.of(glob.substring(0, fixed)), glob.substring(fixed));
  }

  private static List<Submission> under(Path folder, String glob) {
    int depth = glob.contains("**") ? Integer.MAX_VALUE : glob.split("/", -1).length;
    try (Stream<Path> files = Files.walk(folder, depth, FOLLOW_LINKS)) {
      // As in a shell, **/ also matches no folder at all.
      PathMatcher matcher =
          folder.getFileSystem().getPathMatcher("glob:" + glob.replace("**/", "{**/,}"));
      return files
          .filter(file -> Files.isRegularFile(file) && matcher.matches(folder.relativize(file)))
          .filter(file -> !("/" + folder.relativize(file)).contains("/."))
          .filter(file -> !isHelper(file.getFileName().toString()))
          .sorted()
          .map(Submission::new)
          .toList();
    } catch (PatternSyntaxException e) {
      throw new InvalidInputException("--programs '" + glob + "': " + e.getDescription(), e);
    } catch (UncheckedIOException e) {
      throw FileErrors.cannot("read", folder, Objects.requireNonNull(e.getCause()));
    } catch (IOException e) {
      throw FileErrors.cannot("read", folder, e);
    }
  }

  private static boolean isHelper(String name) {
    return Stream.of(AdapterCommand.Language.values()).anyMatch(each -> each.file.equals(name));
  }

  /** The shell command that runs it. The name is quoted, and cannot pass for an option. */
  String command(@Nullable String runner) {
    String path = (file.isAbsolute() || file.startsWith(".") ? "" : "./") + file;
    String extension = path.substring(path.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
    String before = runner == null ? RUNNERS.getOrDefault(extension, "") : runner;
    return (before + " '" + path.replace("'", "'\\''") + "'").strip();
  }

  /** A name for its trace that no other file's shares. */
  String traceName() {
    String stem = file.toString().replaceAll("[^\\w.]+", "-").replaceAll("^[-.]+", "");
    return stem.substring(Math.max(0, stem.length() - LONGEST_STEM))
        + "-"
        + Fingerprint.ofText(file.toString()).substring(0, 8)
        + ".trace.json";
  }
}
