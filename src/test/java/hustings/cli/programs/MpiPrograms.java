package hustings.cli.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Builds and checks MPI programs as a user would, with what {@code adapter mpi} writes. */
record MpiPrograms(Path folder) {
  static final String PATTERN = "leader is (\\d+)";

  MpiPrograms {
    assertThat(Cli.run("adapter mpi --into", folder).exit()).isZero();
  }

  /** The command for a source file, which is built the first time. */
  String command(Path source) {
    if (source.toString().endsWith(".py")) {
      return "PYTHONPATH=" + Programs.quoted(folder) + " python3 " + Programs.quoted(source);
    }
    return built("cc -Wall -Werror -I " + Programs.quoted(folder), source);
  }

  String built(String compiler, Path source) {
    Path binary = folder.resolve(compiler.split(" ", -1)[0] + "-" + source.getFileName());
    if (Files.notExists(binary)) {
      shell(compiler + " " + Programs.quoted(source) + " -o " + Programs.quoted(binary));
    }
    return Programs.quoted(binary);
  }

  static Cli run(String line, String program) {
    return Cli.run(line + " --reply-timeout 60 --leader-pattern", PATTERN, "--program", program);
  }

  /** What a command prints, once it has succeeded. */
  static String shell(String line) {
    try {
      Process process = new ProcessBuilder("sh", "-c", line).redirectErrorStream(true).start();
      process.getOutputStream().close();
      String output = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.onExit().join().exitValue()).as("%s\n%s", line, output).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
