package hustings.spark;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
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

  /** Spark's local mode ignores {@code spark.task.maxFailures} unless the master's name has it. */
  static SparkConf withRetries(SparkConf conf) {
    Matcher local =
        Pattern.compile("local(?:\\[(\\d+|\\*)])?").matcher(conf.get("spark.master", ""));
    if (!local.matches()) {
      return conf;
    }
    String threads = Objects.requireNonNullElse(local.group(1), "1");
    return conf.setMaster("local[" + threads + "," + conf.get("spark.task.maxFailures", "4") + "]");
  }

  private static List<String> split(String text, String separator) {
    return Stream.of(text.split(separator, -1))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
