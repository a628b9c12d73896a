package hustings.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The job in Spark's local mode, against the application run directly. */
class SparkJobTest {
  private static final String QUICK_JVM = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";

  private static JavaSparkContext spark;

  private final List<String> progress = new ArrayList<>();
  private final SparkConf conf =
      new SparkConf(false)
          .set(SparkSettings.SHARDS, "2")
          .set(SparkSettings.JAVA_OPTIONS, QUICK_JVM);

  @TempDir Path folder;

  @BeforeAll
  static void startSpark() {
    spark =
        new JavaSparkContext(
            SparkSettings.withRetries(
                new SparkConf(false)
                    .set("spark.task.maxFailures", "2")
                    .setAppName("test")
                    .setMaster("local[2]")
                    .set("spark.ui.enabled", "false")
                    .set("spark.log.level", "OFF")
                    .set("spark.driver.host", "127.0.0.1")
                    .set("spark.driver.bindAddress", "127.0.0.1")));
  }

  @AfterAll
  static void stopSpark() {
    spark.close();
  }

  @Test
  void aSweepOverAUsersFileEqualsTheLocalOne() throws Exception {
    Files.createDirectory(folder.resolve("nets"));
    Files.writeString(folder.resolve("nets/my net.txt"), "a b\nb c\nc a\nc d\n");
    String line = "check tree --ids all --engine explore --json";
    CommandOutput spread = onSpark(line, "--topology=nets/my net.txt");
    assertThat(spread.out()).contains("\"holds\"", "\"configurations\":24");
    assertThat(spread).isEqualTo(local(line, "--topology=nets/my net.txt"));
    assertThat(progress).containsExactly("1 of 2 shards", "2 of 2 shards");
  }

  @Test
  void aFailingCampaignGivesTheLocalTraceAndOverwritesNothing() throws Exception {
    String line = "campaign van-leeuwen-tan-shortcut --tries 100";
    Files.writeString(folder.resolve("campaign.trace.json"), "mine");
    CommandOutput spread = onSpark(line);
    CommandOutput here = local(line + " --trace here.json");
    assertThat(spread.exit()).isEqualTo(CommandOutput.VIOLATED);
    assertThat(spread.out()).isEqualTo(here.out().replace("here.json", "campaign-2.trace.json"));
    assertThat(folder.resolve("campaign-2.trace.json"))
        .hasSameTextualContentAs(folder.resolve("here.json"));
    assertThat(folder.resolve("campaign.trace.json")).hasContent("mine");
  }

  @Test
  void storedShardsResumeAndNeverStandInForOthers() throws Exception {
    String line = "campaign manet --tries 20 --max-nodes 8 --json";
    CommandOutput first = onSpark(line + " --results kept");
    assertThat(first.out()).contains("\"passed\"").isEqualTo(local(line).out());

    // Only a run that reads the stored line can report this count.
    Path one = folder.resolve("kept/shard-1-of-2.jsonl");
    List<String> begun = Files.readAllLines(one).subList(0, 2);
    Files.write(
        one,
        List.of(begun.get(0), begun.get(1).replaceAll("\"maxNodes\":\\d+", "\"maxNodes\":77")));
    assertThat(onSpark(line + " --results kept").out()).contains("\"tries\":20", "\"maxNodes\":77");

    CommandOutput mismatched = onSpark(line + " --seed 2 --results kept");
    assertThat(mismatched.exit()).isEqualTo(CommandOutput.BAD_INPUT);
    assertThat(mismatched.err()).contains("cannot resume");

    Files.write(folder.resolve("kept/shard-2-of-2.jsonl"), Files.readAllLines(one));
    CommandOutput repeated = onSpark(line + " --results kept");
    assertThat(repeated.exit()).isEqualTo(CommandOutput.BAD_INPUT);
    assertThat(repeated.err()).contains("it is shard 1/2");
  }

  @Test
  void aLostShardIsTriedAgainAndThenInconclusive() throws Exception {
    Path deaths = Files.createDirectory(folder.resolve("deaths"));
    Files.writeString(
        folder.resolve("Mortal.java"),
        """
        import hustings.model.*;
        import java.util.OptionalLong;

        public class Mortal implements Algorithm<Mortal.State, String> {
          public record State(OptionalLong leader) implements NodeState {}
          public Spec spec() { return Spec.of("mortal", Networks.RING).build(); }
          public State initial(Node self) { return new State(OptionalLong.empty()); }
          public State receive(Node self, State s, int port, String m, Outbox<String> out) { return s; }
          public State start(Node self, State state, Outbox<String> out) {
            if (System.getProperty("sun.java.command").contains("2/2")) {
              try { java.io.File.createTempFile("death", "", new java.io.File("%s")); }
              catch (java.io.IOException e) { throw new AssertionError(e); }
              // A plain call is refused when the file is compiled.
              try { Runtime.class.getMethod("halt", int.class).invoke(Runtime.getRuntime(), 9); }
              catch (ReflectiveOperationException e) { throw new AssertionError(e); }
            }
            return new State(OptionalLong.of(self.id()));
          }
        }
        """
            .formatted(deaths));
    CommandOutput answer = onSpark("campaign Mortal.java --topology ring:1 --tries 4");
    assertThat(deaths.toFile().list()).hasSize(2);
    assertThat(answer.exit()).isEqualTo(CommandOutput.INCONCLUSIVE);
    assertThat(answer.out()).contains("shard 2/2 is missing");
    assertThat(progress).anyMatch(text -> text.matches("shard 2 was lost.*exit code 9.*"));
  }

  @Test
  void aJvmThatCannotStartIsNoViolation() throws Exception {
    conf.set(SparkSettings.JAVA_OPTIONS, "-Xnonsense");
    CommandOutput answer = onSpark("check lelann --json");
    assertThat(answer.exit()).isEqualTo(CommandOutput.INCONCLUSIVE);
    assertThat(answer.out()).contains("every shard was lost");
  }

  @Test
  void aProgramTravelsWithItsHelper() throws Exception {
    Files.createDirectory(folder.resolve("lib"));
    Files.writeString(folder.resolve("lib/reply"), "no json\n");
    Path script =
        Files.writeString(folder.resolve("node.sh"), "#!/bin/sh\nread x\ncat lib/reply\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    conf.set(SparkSettings.FILES, "lib");
    CommandOutput answer = onSpark("check --program", "./node.sh --quiet");
    assertThat(answer.exit()).isEqualTo(CommandOutput.BROKEN);
    assertThat(answer.out()).contains("no json");
  }

  @Test
  void badInputIsNamed() throws Exception {
    assertThat(onSpark("check nobody")).isEqualTo(local("check nobody"));
    assertThatThrownBy(() -> onSpark("run lelann")).hasMessageContaining("check or campaign");
    assertThatThrownBy(() -> onSpark("check lelann --shard=1/2")).hasMessageContaining("its own");
    assertThatThrownBy(() -> onSpark("check lelann --trace")).hasMessageContaining("needs a value");
    Files.writeString(folder.resolve("file"), "");
    assertThatThrownBy(() -> onSpark("check lelann --results file")).hasMessageContaining("folder");
    conf.set(SparkSettings.FILES, "absent");
    assertThatThrownBy(() -> onSpark("check lelann")).hasMessageContaining("absent");
    conf.set(SparkSettings.SHARDS, "0");
    assertThatThrownBy(() -> onSpark("check lelann")).hasMessageContaining("from 1 to");
  }

  private CommandOutput onSpark(String line, String... more)
      throws IOException, InterruptedException {
    return new Driver(
            SparkSettings.of(conf), Arguments.parse(words(line, more)), folder, progress::add)
        .run(spark);
  }

  private CommandOutput local(String line, String... more)
      throws IOException, InterruptedException {
    CommandOutput answer =
        SparkSettings.of(conf).application().run(folder, words(line, more), () -> false);
    // A slow machine prints progress.
    return answer.endsTheJob() ? answer : new CommandOutput(answer.exit(), answer.out(), "");
  }

  private static List<String> words(String line, String... more) {
    return Stream.concat(Stream.of(line.split(" ", -1)), Stream.of(more)).toList();
  }
}
