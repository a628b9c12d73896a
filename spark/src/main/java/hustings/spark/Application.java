package hustings.spark;

import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * The command-line application, whose jar travels inside this one. It runs in a JVM of its own, so
 * its Jackson and ASM never meet Spark's, and a search that fills its heap costs no executor.
 */
record Application(List<String> javaOptions) implements Serializable {
  private static final long POLL_MILLIS = 200;

  /** Runs a command in a folder. It is ended early if {@code cancelled} comes true. */
  CommandOutput run(Path folder, List<String> arguments, BooleanSupplier cancelled)
      throws IOException, InterruptedException {
    try (TemporaryFolder scratch = TemporaryFolder.create()) {
      Path out = scratch.folder().resolve("out");
      Path err = scratch.folder().resolve("err");
      List<String> command = new ArrayList<>();
      command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
      command.addAll(javaOptions);
      command.addAll(List.of("-jar", unpack(scratch.folder()).toString()));
      command.addAll(arguments);
      Process process =
          new ProcessBuilder(command)
              .directory(folder.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile())
              .start();
      int exit = await(process, cancelled);
      return new CommandOutput(exit, Files.readString(out), Files.readString(err));
    }
  }

  private static Path unpack(Path folder) throws IOException {
    Path jar = folder.resolve("hustings.jar");
    try (InputStream packed = Application.class.getResourceAsStream("hustings.jar")) {
      if (packed == null) {
        throw new IOException("the application is not inside; build with mvn -Pspark package");
      }
      Files.copy(packed, jar);
    }
    return jar;
  }

  private static int await(Process process, BooleanSupplier cancelled) throws InterruptedException {
    // Spark ends an executor without waiting for its tasks.
    Thread reaper = new Thread(process::destroy);
    Runtime.getRuntime().addShutdownHook(reaper);
    try {
      while (!process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
        if (cancelled.getAsBoolean()) {
          process.destroy();
        }
      }
      return process.exitValue();
    } finally {
      process.destroy();
      Runtime.getRuntime().removeShutdownHook(reaper);
    }
  }
}
