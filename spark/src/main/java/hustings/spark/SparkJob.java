package hustings.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** The entry point for {@code spark-submit}. Its output and exit codes are the application's. */
public final class SparkJob {
  private static final String USAGE =
      """
      Usage: spark-submit [SPARK OPTIONS] hustings-spark.jar check|campaign ARGUMENTS
      Spreads a check or a campaign over a cluster. See 'hustings check --help' for the arguments.
        --results FOLDER                        Keep finished shards here, and resume from them.
        --conf spark.hustings.shards=N          How many shards. Default: 16.
        --conf spark.hustings.files=A,B         More files or folders to send to the workers.
        --conf spark.hustings.javaOptions=OPTS  For each shard's JVM, such as -Xmx4g.

      Example:
        spark-submit --master 'local[2]' hustings-spark.jar campaign manet --tries 100000
      """;

  private SparkJob() {}

  public static void main(String[] args) {
    PrintWriter out = new PrintWriter(System.out, true, UTF_8);
    PrintWriter err = new PrintWriter(System.err, true, UTF_8);
    // What an algorithm prints must not mix with the answer.
    System.setOut(System.err);
    CommandOutput answer = run(List.of(args), err);
    out.append(answer.out()).flush();
    err.append(answer.err()).flush();
    System.exit(answer.exit());
  }

  private static CommandOutput run(List<String> args, PrintWriter err) {
    if (args.stream().anyMatch(List.of("--help", "-h")::contains)) {
      return new CommandOutput(0, USAGE, "");
    }
    try {
      SparkConf conf =
          new SparkConf()
              .setIfMissing("spark.app.name", "hustings")
              .setIfMissing("spark.log.level", "WARN");
      Driver driver =
          new Driver(
              SparkSettings.of(conf),
              Arguments.parse(args),
              Path.of("").toAbsolutePath(),
              err::println);
      try (JavaSparkContext spark = new JavaSparkContext(SparkSettings.withRetries(conf))) {
        return driver.run(spark);
      }
    } catch (BadInputException e) {
      return new CommandOutput(CommandOutput.BAD_INPUT, "", "hustings: " + e.getMessage() + "\n");
    } catch (Exception | Error e) {
      // Left to the JVM it would exit 1, which a script would take for a violation.
      e.printStackTrace(err);
      return new CommandOutput(
          CommandOutput.INTERNAL_ERROR, "", "hustings: the Spark job failed\n");
    }
  }
}
