package hustings.verify.jpf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A folder in which jpf-core has been built. */
record Install(Path home) {
  private static final String ADVICE =
      ". Install jpf-core, branch java-17"
          + " (https://github.com/javapathfinder/jpf-core/wiki/How-to-install-JPF), and point at"
          + " its folder with --jpf-home DIR, JPF_HOME, or jpf-core in ~/.jpf/site.properties";

  private static final String SITE = "site.properties";
  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");

  private static final Pattern ENTRY =
      Pattern.compile("\\s*(\\+?)([^#!\\s=:][^\\s=:]*?)(\\+?)\\s*[=:]\\s*(.*?)\\s*");

  /** The first source that names a folder decides, so a wrong one never falls back on the next. */
  static Install find(@Nullable Path given, @Nullable String variable, Path current, Path userHome)
      throws JpfException {
    if (given != null) {
      return at(given.toString(), "--jpf-home");
    }
    if (variable != null && !variable.isBlank()) {
      return at(variable, "JPF_HOME");
    }
    // JPF's order. Other tools have a site.properties too, so one near the project need not be
    // JPF's.
    for (Path folder = current; folder != null; folder = folder.getParent()) {
      Path site = folder.resolve(SITE);
      String core =
          Files.isRegularFile(site) && Files.isReadable(site) ? coreFolder(site, userHome) : null;
      if (core != null) {
        return at(core, site.toString());
      }
    }
    for (String folder : List.of(".jpf", "jpf")) {
      Path site = userHome.resolve(folder).resolve(SITE);
      if (Files.exists(site)) {
        String core = coreFolder(site, userHome);
        if (core == null) {
          throw new JpfException(
              site + " has no line that JPF would read as jpf-core = DIR" + ADVICE);
        }
        return at(core, site.toString());
      }
    }
    throw new JpfException("Java PathFinder was not found" + ADVICE);
  }

  /**
   * Reads as JPF's launcher does, which is not as {@code Properties} would: a backslash is no
   * escape, and a variable is an earlier line's or the system's.
   */
  private static @Nullable String coreFolder(Path site, Path userHome) throws JpfException {
    Map<String, String> known =
        new HashMap<>(
            Map.of(
                "user.home", userHome.toString(), "config_path", String.valueOf(site.getParent())));
    String text;
    try {
      text = new String(Files.readAllBytes(site), UTF_8);
    } catch (IOException e) {
      throw new JpfException("cannot read " + site + ": " + e.getMessage() + ADVICE, e);
    }
    for (String line : text.replaceAll("(?m)^\\h*#.*|\\h*\\\\\\h*\\R\\h*", "").lines().toList()) {
      Matcher entry = ENTRY.matcher(line);
      if (entry.matches()) {
        String value =
            VARIABLE
                .matcher(entry.group(4))
                .replaceAll(
                    use ->
                        Matcher.quoteReplacement(
                            known.getOrDefault(
                                use.group(1),
                                use.group(1).isEmpty()
                                    ? ""
                                    : System.getProperty(use.group(1), ""))));
        if (entry.group(2).equals("jpf-core") && !value.isEmpty()) {
          return value;
        }
        String before = known.getOrDefault(entry.group(2), "");
        known.put(
            entry.group(2),
            !entry.group(3).isEmpty()
                ? before + value
                : !entry.group(1).isEmpty() ? value + before : value);
      }
    }
    return null;
  }

  private static Install at(String folder, String source) throws JpfException {
    String named = source + " names " + folder;
    Path home;
    try {
      home = Path.of(folder).toAbsolutePath();
    } catch (InvalidPathException e) {
      throw new JpfException(named + ", which is not a path" + ADVICE, e);
    }
    if (!Files.isDirectory(home)) {
      throw new JpfException(named + ", which is not a folder" + ADVICE);
    }
    for (String file : List.of("jpf.properties", "build/jpf.jar", "build/jpf-classes.jar")) {
      if (!Files.isRegularFile(home.resolve(file))) {
        throw new JpfException(named + ", which has no " + file + ADVICE);
      }
    }
    return new Install(home);
  }
}
