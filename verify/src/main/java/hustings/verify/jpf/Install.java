package hustings.verify.jpf;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A folder in which jpf-core has been built. */
record Install(Path home) {
  private static final String ADVICE =
      ". Install jpf-core, branch java-17"
          + " (https://github.com/javapathfinder/jpf-core/wiki/How-to-install-JPF), and point at"
          + " its folder with --jpf-home DIR, JPF_HOME, or jpf-core in ~/.jpf/site.properties";

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{([^}]*)}");

  /** Stops a variable that is defined by itself. */
  private static final int DEEPEST_VARIABLE = 4;

  /** The first source that names a folder decides, so a wrong one never falls back on the next. */
  static Install find(@Nullable Path given, @Nullable String variable, Path userHome)
      throws JpfException {
    if (given != null) {
      return at(given.toString(), "--jpf-home");
    }
    if (variable != null && !variable.isBlank()) {
      return at(variable, "JPF_HOME");
    }
    Path site = userHome.resolve(".jpf").resolve("site.properties");
    if (!Files.exists(site)) {
      throw new JpfException("Java PathFinder was not found" + ADVICE);
    }
    return at(coreFolder(site, userHome), site.toString());
  }

  private static String coreFolder(Path site, Path userHome) throws JpfException {
    Properties properties = new Properties();
    properties.setProperty("user.home", userHome.toString());
    properties.setProperty("config_path", String.valueOf(site.getParent()));
    try (InputStream in = Files.newInputStream(site)) {
      properties.load(in);
    } catch (IOException | IllegalArgumentException e) {
      throw new JpfException("cannot read " + site + ": " + e.getMessage() + ADVICE, e);
    }
    String folder = properties.getProperty("jpf-core");
    if (folder == null) {
      throw new JpfException(site + " has no line that JPF would read as jpf-core = DIR" + ADVICE);
    }
    for (int depth = 0; depth < DEEPEST_VARIABLE; depth++) {
      folder =
          VARIABLE
              .matcher(folder)
              .replaceAll(
                  use ->
                      Matcher.quoteReplacement(
                          properties.getProperty(use.group(1), use.group()).strip()));
    }
    return folder.strip();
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

  Path jar() {
    return home.resolve("build/jpf.jar");
  }
}
