package hustings.verify.source;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.verify.Resources;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/** The source of an algorithm under another name, as one file that compiles on its own. */
public final class Copies {
  /** What a renaming passes over, so that a paper's title keeps its words. */
  private static final String COMMENT_OR_STRING =
      "//[^\\n]*+|/\\*(?s:.*?)\\*/|\"(?:[^\"\\\\\\n]|\\\\.)*+\"";

  private static final Pattern SPEC =
      Pattern.compile("(?m)^( *)(?:@Override\\s+)?public Spec spec\\(\\)");

  private Copies() {}

  /**
   * The text of a copy.
   *
   * @param file where it will be, which gives the class its name
   * @param name the name in its spec
   * @throws InvalidInputException if the names will not do
   */
  public static String of(Algorithm<?, ?> original, Path file, String name) {
    String type = String.valueOf(file.getFileName()).replaceFirst("\\.java$", "");
    if (!file.toString().endsWith(".java") || type.contains(".") || !SourceVersion.isName(type)) {
      throw new InvalidInputException(
          file + " must be named after a Java class, as MyElection.java is");
    } else if (!name.matches("[\\w.-]+") || name.equals(original.spec().name())) {
      throw new InvalidInputException(
          "the copy needs a name of its own, of letters, digits and hyphens, and not '"
              + name
              + "'");
    }
    String old = original.getClass().getSimpleName();
    Optional<Path> own = SourceFiles.fileOf(original);
    String text = own.isPresent() ? SourceFiles.read(own.get()) : standalone(original);
    String copy =
        Pattern.compile(COMMENT_OR_STRING + "|\\b(" + Pattern.quote(old) + ")\\b")
            .matcher(renamedSpec(text, old, name))
            .replaceAll(
                match -> Matcher.quoteReplacement(match.group(1) == null ? match.group() : type));
    try {
      Algorithm<?, ?> unused = SourceFiles.compile(file, copy);
    } catch (InvalidInputException e) {
      throw new InvalidInputException(
          "the copy would not work under those names: " + e.getMessage(), e);
    }
    return copy;
  }

  private static String renamedSpec(String text, String old, String name) {
    Matcher spec = SPEC.matcher(text);
    if (!spec.find()) {
      throw new InvalidInputException(
          "cannot find 'public Spec spec()' in " + old + "; copy it by hand");
    }
    String renamed =
        """
        @Override
        public Spec spec() {
          return specOf%1$s().variant("%2$s").build();
        }

        private Spec specOf%1$s()"""
            .formatted(old, name)
            .replaceAll("(?m)^(?=.)", spec.group(1));
    return text.substring(0, spec.start()) + renamed + text.substring(spec.end());
  }

  /**
   * A registered algorithm out of its package, with a constructor that makes this version of it.
   */
  private static String standalone(Algorithm<?, ?> algorithm) {
    String type = algorithm.getClass().getSimpleName();
    String text = withParts(type);
    String arguments = arguments(algorithm);
    if (arguments.isEmpty()) {
      return text;
    }
    String constructor = "  public %1$s() {\n    this(%2$s);\n  }\n\n".formatted(type, arguments);
    return text.replaceFirst(
        "(?m)^(  /\\*\\*.*\\*/\\n)?  public " + type + "\\(",
        Matcher.quoteReplacement(constructor) + "$0");
  }

  /** A source, followed by the algorithms that it is built on, whose protected parts it may use. */
  private static String withParts(String type) {
    String text = source(type);
    List<String> parts =
        Algorithms.all().stream()
            .map(other -> other.getClass().getSimpleName())
            .distinct()
            .filter(other -> !other.equals(type) && text.contains("new " + other + "("))
            .map(other -> source(other).replaceFirst("(?m)^public ", ""))
            .toList();
    String all = Stream.concat(Stream.of(text), parts.stream()).collect(Collectors.joining("\n"));
    Pattern header = Pattern.compile("(?m)^(?:package|import) .*;\\n+");
    return header
            .matcher(all)
            .results()
            .map(line -> line.group().strip())
            .filter(line -> line.startsWith("import"))
            .distinct()
            .sorted()
            .collect(Collectors.joining("\n", "", "\n\n"))
        + header.matcher(all).replaceAll("");
  }

  /** What the register passes to the constructor. */
  private static String arguments(Algorithm<?, ?> algorithm) {
    String type = algorithm.getClass().getSimpleName();
    List<String> versions =
        Algorithms.all().stream()
            .filter(other -> other.getClass() == algorithm.getClass())
            .map(other -> other.spec().name())
            .toList();
    return Pattern.compile("new " + type + "\\(([^()]*)\\)")
        .matcher(source(Algorithms.class.getSimpleName()))
        .results()
        .toList()
        .get(versions.indexOf(algorithm.spec().name()))
        .group(1)
        .replace(type + ".", "");
  }

  private static String source(String type) {
    return Resources.text(Algorithms.class, type + ".java");
  }
}
