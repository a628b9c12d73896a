package hustings.spark;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;

/**
 * The job's own settings, given to {@code spark-submit} with {@code --conf}.
 *
 * @param files further files and folders that the command needs
 * @param threads the cores that Spark gives each task
 */
record SparkSettings(int shards, List<String> files, Application application, String threads) {
  static final String SHARDS = "spark.hustings.shards";
  static final String FILES = "spark.hustings.files";
  static final String JAVA_OPTIONS = "spark.hustings.javaOptions";

  private static final int MOST_SHARDS = 10_000;

  static SparkSettings of(SparkConf conf) {
    // Not the number of cores: that varies as executors come and go, and a rerun must match.
    String shards = conf.get(SHARDS, "16").strip();
    if (!shards.matches("[1-9]\\d{0,4}") || Integer.parseInt(shards) > MOST_SHARDS) {
      throw new BadInputException(SHARDS + " must be from 1 to " + MOST_SHARDS);
    }
    return new SparkSettings(
        Integer.parseInt(shards),
        split(conf.get(FILES, ""), ","),
        new Application(
            split(
                conf.get(
                    JAVA_OPTIONS, "-XX:+UseParallelGC -XX:GCTimeLimit=90 -XX:GCHeapFreeLimit=10"),
                "\\s")),
        conf.get("spark.task.cpus", "1"));
  }

  private static List<String> split(String text, String separator) {
    return Stream.of(text.split(separator, -1))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
