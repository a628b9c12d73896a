package hustings.cli.programs;

import hustings.cli.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Commands that run the test programs and the examples. */
final class Programs {
  private Programs() {}

  /** A Python file among the test programs, followed by its arguments. */
  static String python(String file, String arguments) {
    return "python3 -B " + quoted(resource("programs/" + file)) + " " + arguments;
  }

  static String ring(String variant) {
    return python("ring.py", variant);
  }

  static Path resource(String name) {
    return Cli.ROOT.resolve("src/test/resources").resolve(name);
  }

  static String quoted(Path file) {
    return "'" + file.toString().replace("'", "'\\''") + "'";
  }

  /** Runs a command line that ends with {@code --program}. A busy machine is not a hang. */
  static Cli run(String line, String program) {
    return Cli.run(line.strip() + " --reply-timeout 60 --program", program);
  }

  static Path write(Path file, String text) {
    try {
      Files.createDirectories(file.getParent());
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
