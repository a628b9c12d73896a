package hustings.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the shards and gathers their results. The verdict is always that of the application's
 * own {@code merge}, which is what refuses a missing, repeated or mismatched shard.
 */
final class Driver {
  private static final long POLL_MILLIS = 100;

  private final SparkSettings settings;
  private final Arguments arguments;
  private final Path folder;
  private final ShippedFiles files;
  private final Consumer<String> progress;

  /** By shard number. A file of an earlier run counts only once its shard has vouched for it. */
  private final Map<Integer, Path> gathered = new TreeMap<>();

  /**
   * Prepares a job.
   *
   * @param folder what relative paths are relative to
   */
  Driver(SparkSettings settings, Arguments arguments, Path folder, Consumer<String> progress)
      throws IOException {
    this.settings = settings;
    this.arguments = arguments;
    this.folder = folder;
    this.progress = progress;
    files = new ShippedFiles(folder, arguments.shared(), settings.files());
  }

  CommandOutput run(JavaSparkContext spark) throws IOException, InterruptedException {
    try (TemporaryFolder scratch = TemporaryFolder.create()) {
      Path store = arguments.results() == null ? scratch.folder() : store(arguments.results());
      CommandOutput refusal = gather(submit(spark, store), store);
      return refusal != null ? refusal : merge();
    }
  }

  private Path store(String name) {
    try {
      return Files.createDirectories(folder.resolve(name));
    } catch (IOException e) {
      throw new BadInputException("here --results names a folder, and " + name + " cannot be one");
    }
  }

  /** Each shard is a Spark job of its own, so that it can be stored as soon as it is done. */
  private Map<Integer, JavaFutureAction<List<ShardTask.Done>>> submit(
      JavaSparkContext spark, Path store) throws IOException {
    List<String> command = new ArrayList<>(arguments.shared());
    if (!arguments.has("--threads")) {
      command.addAll(List.of("--threads", settings.threads()));
    }
    Broadcast<ShippedFiles> shipped = spark.broadcast(files);
    Map<Integer, JavaFutureAction<List<ShardTask.Done>>> running = new TreeMap<>();
    for (int number = 1; number <= settings.shards(); number++) {
      Path stored = store.resolve(ShardTask.fileName(number, settings.shards()));
      CompressedFile earlier = Files.exists(stored) ? new CompressedFile(stored) : null;
      ShardTask task =
          new ShardTask(
              number, settings.shards(), settings.application(), command, shipped, earlier);
      running.put(number, spark.parallelize(List.of(task), 1).map(ShardTask::run).collectAsync());
    }
    return running;
  }

  /** Waits for the shards. It returns early with the answer of one that ends the whole job. */
  private @Nullable CommandOutput gather(
      Map<Integer, JavaFutureAction<List<ShardTask.Done>>> running, Path store)
      throws IOException, InterruptedException {
    try {
      while (!running.isEmpty()) {
        Thread.sleep(POLL_MILLIS);
        for (var shard : new TreeMap<>(running).entrySet()) {
          if (!shard.getValue().isDone()) {
            continue;
          }
          running.remove(shard.getKey());
          CommandOutput refusal = receive(shard.getKey(), shard.getValue(), store);
          if (refusal != null) {
            return refusal;
          }
          progress.accept(
              (settings.shards() - running.size()) + " of " + settings.shards() + " shards");
        }
      }
      return null;
    } finally {
      running.values().forEach(shard -> shard.cancel(true));
    }
  }

  private @Nullable CommandOutput receive(
      int number, JavaFutureAction<List<ShardTask.Done>> shard, Path store)
      throws IOException, InterruptedException {
    ShardTask.Done done;
    try {
      done = shard.get().get(0);
    } catch (ExecutionException e) {
      String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      progress.accept("shard " + number + " was lost: " + cause.lines().findFirst().orElse(""));
      return null;
    }
    CompressedFile results = done.results();
    if (results == null) {
      return done.answer();
    }
    Path file = store.resolve(ShardTask.fileName(number, settings.shards()));
    results.unpackTo(file);
    gathered.put(number, file);
    return null;
  }

  private CommandOutput merge() throws IOException, InterruptedException {
    if (gathered.isEmpty()) {
      return new CommandOutput(CommandOutput.INCONCLUSIVE, nothingCameBack() + "\n", "");
    }
    List<String> command = new ArrayList<>(List.of("merge"));
    gathered.values().forEach(file -> command.add(file.toString()));
    if (arguments.has("--json")) {
      command.add("--json");
    }
    if (arguments.trace() != null || arguments.isCampaign()) {
      command.add("--trace=" + (arguments.trace() == null ? unusedName() : arguments.trace()));
    }
    CommandOutput merged = settings.application().run(folder, command, () -> false);
    return merged.isVerdict() || merged.endsTheJob()
        ? merged
        : new CommandOutput(CommandOutput.INTERNAL_ERROR, "", merged.err() + merged.out());
  }

  private String nothingCameBack() {
    String reason = "every shard was lost; see the executors' logs";
    return arguments.has("--json")
        ? "{\"verdict\":\"inconclusive\",\"engine\":\"none\",\"scope\":\"nothing\",\"reason\":\""
            + reason
            + "\"}"
        : "inconclusive\n  reason: " + reason;
  }

  /** A campaign always saves its failure, and never over another file. */
  private String unusedName() {
    String name = "campaign.trace.json";
    for (int next = 2; Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS); next++) {
      name = "campaign-" + next + ".trace.json";
    }
    return name;
  }
}
