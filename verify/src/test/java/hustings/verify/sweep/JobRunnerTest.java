package hustings.verify.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.network.Conditions;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.Version;
import hustings.verify.explore.Explorer;
import hustings.verify.request.CheckJob;
import hustings.verify.scope.Plan;
import hustings.verify.scope.SweepTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JobRunnerTest {
  private static final Limits ONE_THREAD = Limits.none().withThreads(1);

  @TempDir Path folder;

  private final AtomicInteger checked = new AtomicInteger();

  private Job job(String algorithm) {
    Engine counting =
        (configuration, limits) -> {
          checked.incrementAndGet();
          return new Explorer().check(configuration, limits);
        };
    return new CheckJob(plan(algorithm), counting, engine -> engine, "explore");
  }

  private static Plan plan(String algorithm) {
    return Plan.of(SweepTest.sweep(algorithm, "ring:1..4", "all", Conditions.DEFAULT));
  }

  private List<Path> shards(Job job, int count) {
    List<Path> files = new ArrayList<>();
    for (int number = 1; number <= count; number++) {
      files.add(folder.resolve("new folder").resolve(number + "-of-" + count + ".jsonl"));
      JobRunner.run(job, ONE_THREAD, new Shard(number, count), files.get(number - 1));
    }
    return files;
  }

  private static void assertSame(Result one, Result other) {
    assertThat(one.verdict()).isEqualTo(other.verdict());
    assertThat(one.scope()).isEqualTo(other.scope());
    assertThat(one.figures()).isEqualTo(other.figures());
    assertThat(one.violation()).isEqualTo(other.violation());
  }

  @ParameterizedTest
  @ValueSource(strings = {"chang-roberts", "van-leeuwen-tan-published"})
  void threadsAndShardsChangeNothing(String algorithm) {
    Result local = JobRunner.run(job(algorithm), ONE_THREAD);
    assertThat(local.verdict())
        .isEqualTo(algorithm.endsWith("published") ? Verdict.VIOLATED : Verdict.HOLDS);
    assertSame(JobRunner.run(job(algorithm), Limits.none().withThreads(3)), local);
    assertSame(Merge.of(shards(job(algorithm), 3)), local);
    assertSame(Merge.of(shards(job(algorithm), 12)), local);
  }

  @Test
  void aShardSaysThatItIsOneAndAnEmptyOneIsNoPass() {
    Result third = JobRunner.run(job("lelann"), ONE_THREAD, new Shard(1, 3), null);
    assertThat(third.scope()).startsWith("shard 1/3 of: lelann");
    assertThat(third.figure("configurations")).isEqualTo(4);
    assertThat(JobRunner.run(job("lelann"), ONE_THREAD, new Shard(11, 11), null).verdict())
        .isEqualTo(Verdict.INCONCLUSIVE);
    assertThatThrownBy(() -> Shard.parse("0/2")).hasMessageContaining("from 1 to N");
    assertThatThrownBy(() -> Shard.parse("3/2")).hasMessageContaining("from 1 to N");
  }

  @Test
  void aMissingUnfinishedRepeatedOrMismatchedShardIsNeverAPass() throws IOException {
    List<Path> files = shards(job("lelann"), 2);
    Result missing = Merge.of(files.subList(0, 1));
    assertThat(missing.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(missing.reason())
        .isEqualTo("5 of 10 configurations were not checked: shard 2/2 is missing");
    assertThatThrownBy(() -> Merge.of(List.of(files.get(0), files.get(1), files.get(0))))
        .hasMessageContaining("shard 1/2 is repeated");
    assertThatThrownBy(() -> Merge.of(List.of(files.get(0), shards(job("lelann"), 3).get(1))))
        .hasMessageContaining("one of 3 shards");
    assertThatThrownBy(() -> Merge.of(List.of(files.get(0), shards(job("peterson"), 4).get(1))))
        .hasMessageContaining("it is for 'peterson");

    List<String> lines = Files.readAllLines(files.get(1));
    Files.write(files.get(1), lines.subList(0, 5));
    assertThat(Merge.of(files).reason()).contains("shard 2/2 is unfinished");
    Files.write(files.get(1), List.of(lines.get(0), lines.get(1), lines.get(1)));
    assertThatThrownBy(() -> Merge.of(files)).hasMessageContaining("line 3: item 1 is repeated");
    Files.write(files.get(1), List.of(lines.get(0), Files.readAllLines(files.get(0)).get(1)));
    assertThatThrownBy(() -> Merge.of(files)).hasMessageContaining("item 0 is not in shard 2/2");
  }

  @Test
  void aRunKilledAtAnyByteResumesWithoutRedoingFinishedWork() throws IOException {
    Path file = folder.resolve("results.jsonl");
    Result whole = JobRunner.run(job("lelann"), ONE_THREAD, Shard.WHOLE, file);
    byte[] bytes = Files.readAllBytes(file);
    int fourItems =
        Files.readAllLines(file).stream().limit(5).mapToInt(line -> line.length() + 1).sum();
    for (int cut : new int[] {fourItems - 1, fourItems, fourItems + 1, fourItems + 40}) {
      Files.write(file, Arrays.copyOf(bytes, cut));
      checked.set(0);
      Result resumed = JobRunner.run(job("lelann"), ONE_THREAD, Shard.WHOLE, file);
      assertSame(resumed, whole);
      assertThat(checked).hasValue(6);
      assertThat(resumed.notes()).contains("4 configurations were read from the results file");
      assertThat(file).hasBinaryContent(bytes);
    }
  }

  @Test
  void undecidedItemsAreNoPassAndAreTriedAgain() {
    Path file = folder.resolve("results.jsonl");
    Result cut = JobRunner.run(job("lelann"), ONE_THREAD.withMaxStates(30), Shard.WHOLE, file);
    assertThat(cut.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(cut.figure("configurations")).isEqualTo(2);
    assertThat(Merge.of(List.of(file)).reason())
        .startsWith("8 of 10 configurations are undecided")
        .contains("--max-states");
    assertThat(JobRunner.run(job("lelann"), ONE_THREAD, Shard.WHOLE, file).verdict())
        .isEqualTo(Verdict.HOLDS);
    assertThat(Merge.of(List.of(file)).verdict()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void aDeadlineLeavesTheRestUnchecked() {
    Result late = JobRunner.run(job("lelann"), ONE_THREAD.withTimeout(Duration.ofSeconds(-1)));
    assertThat(late.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(late.reason()).contains("9 of 10 configurations were not checked");
  }

  @Test
  void resultsOfOtherWorkAreNeitherUsedNorOverwritten() throws IOException {
    Path file = folder.resolve("results.jsonl");
    Job job = job("lelann");
    JobRunner.run(job, ONE_THREAD, Shard.WHOLE, file);
    String before = Files.readString(file);
    assertThatThrownBy(
            () ->
                JobRunner.run(
                    new CheckJob(plan("lelann"), new Explorer(), engine -> engine, "jpf"),
                    ONE_THREAD,
                    Shard.WHOLE,
                    file))
        .hasMessageContaining("it has explore for the engine, not jpf");
    assertThat(file).hasContent(before);
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes");
    assertThatThrownBy(() -> JobRunner.run(job, ONE_THREAD, Shard.WHOLE, notes))
        .hasMessageContaining("line 1");
    assertThat(notes).hasContent("my notes");
  }

  @Test
  void anItemPastTheEndOrFromAnotherReleaseCannotStandInForAMissingOne() throws IOException {
    Path file = shards(job("lelann"), 1).get(0);
    String whole = Files.readString(file);
    Files.writeString(file, whole.replace("\"item\":9,", "\"item\":10,"));
    assertThatThrownBy(() -> Merge.of(List.of(file))).hasMessageContaining("item 10 is not in");

    List<Path> halves = shards(job("lelann"), 2);
    Files.writeString(
        halves.get(1), Files.readString(halves.get(1)).replace(Version.current(), "0.0.1"));
    assertThatThrownBy(() -> Merge.of(halves)).hasMessageContaining("written by release 0.0.1");
  }

  @Test
  void anotherBuildOfTheSameReleaseIsNeitherMergedNorResumed() throws IOException {
    List<Path> halves = shards(job("lelann"), 2);
    Files.writeString(
        halves.get(1), Files.readString(halves.get(1)).replace(Build.current(), "0123"));
    assertThatThrownBy(() -> Merge.of(halves)).hasMessageContaining("another build of Hustings");
    ResultsHeader now = ResultsHeader.of(job("lelann"), new Shard(2, 2));
    assertThatThrownBy(() -> ResultsFile.open(halves.get(1), now))
        .hasMessageContaining("cannot resume")
        .hasMessageContaining("another build of Hustings");
  }

  @Test
  void nothingIsCheckedAfterAViolationAndProgressCountsItems() {
    List<String> reports = new ArrayList<>();
    Limits watched =
        ONE_THREAD.withProgress(
            (unit, done, total) -> {
              if (unit.equals("configurations")) {
                reports.add(done + "/" + total);
              }
            });
    Result result = JobRunner.run(job("van-leeuwen-tan-published"), watched);
    assertThat(checked).hasValue((int) result.figure("configurations")).hasValueLessThan(10);
    assertThat(reports).hasSize(checked.get()).startsWith("1/10").endsWith(checked + "/10");
  }
}
