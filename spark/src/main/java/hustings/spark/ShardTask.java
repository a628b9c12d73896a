package hustings.spark;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * One shard, as it runs on an executor.
 *
 * @param number from 1
 * @param earlier the results of a run before, to resume from
 */
record ShardTask(
    int number,
    int count,
    Application application,
    List<String> arguments,
    Broadcast<ShippedFiles> files,
    @Nullable CompressedFile earlier)
    implements Serializable {

  /**
   * How a shard ended.
   *
   * @param results there if it gave a verdict and got as far as writing any
   */
  record Done(CommandOutput answer, @Nullable CompressedFile results) implements Serializable {}

  static String fileName(int number, int count) {
    return "shard-" + number + "-of-" + count + ".jsonl";
  }

  /** Throws if the application was killed or crashed, so that Spark tries the shard again. */
  Done run() throws IOException, InterruptedException {
    try (TemporaryFolder scratch = TemporaryFolder.create()) {
      Path work = Files.createDirectory(scratch.folder().resolve("work"));
      Path results = scratch.folder().resolve(fileName(number, count));
      files.value().unpackIn(work);
      if (earlier != null) {
        earlier.unpackTo(results);
      }
      List<String> command = new ArrayList<>(arguments);
      command.addAll(List.of("--shard", number + "/" + count));
      command.addAll(List.of("--results", work.relativize(results).toString()));
      CommandOutput answer = application.run(work, command, TaskContext.get()::isInterrupted);
      if (!answer.isVerdict() && !answer.endsTheJob()) {
        throw new IOException("exit code " + answer.exit() + ": " + answer.err() + answer.out());
      }
      boolean kept = answer.isVerdict() && Files.exists(results);
      return new Done(answer, kept ? new CompressedFile(results) : null);
    }
  }
}
