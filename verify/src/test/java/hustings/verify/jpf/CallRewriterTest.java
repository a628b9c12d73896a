package hustings.verify.jpf;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.verify.jpf.driver.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallRewriterTest {
  record Vote(long id, int term) {
    Vote(long id) {
      this(id, 0);
    }
  }

  record Idioms() implements Runnable {
    @Override
    public void run() {
      System.out.println(Report.VIOLATION + results());
    }

    static String results() {
      List<Long> ids = List.of(3L, 1L << 40, 7L, 3L);
      List<Vote> votes = List.of(new Vote(9, 2), new Vote(1L << 33, 1), new Vote(4, 2));
      return Arrays.<Object>asList(
              ids.stream().max(Long::compare).get(),
              ids.stream().filter(id -> id > 3).toList(),
              ids.stream().collect(Collectors.toUnmodifiableList()),
              Collections.max(votes, Comparator.comparing(Vote::id)),
              votes.stream()
                  .sorted(Comparator.comparingInt(Vote::term).thenComparing(Vote::id).reversed())
                  .toList(),
              votes.stream().map(Vote::term).map(Long::valueOf).reduce(0L, Long::sum),
              votes.stream()
                  .mapToLong(Vote::term)
                  .boxed()
                  .sorted(Comparator.reverseOrder())
                  .toList(),
              ids.stream()
                  .mapToDouble(Long::longValue)
                  .map(Math::abs)
                  .mapToObj(Math::round)
                  .toList(),
              ids.stream().mapToLong(id -> id).summaryStatistics().getMax(),
              votes.stream()
                  .collect(Collectors.groupingBy(Vote::term, TreeMap::new, Collectors.counting())),
              votes.stream()
                  .collect(Collectors.toMap(Vote::term, Vote::id, Math::max, TreeMap::new)),
              ids.stream()
                  .collect(
                      Collectors.partitioningBy(id -> id > 3, Collectors.summingLong(id -> id)))
                  .get(true),
              IntStream.range(0, 3).boxed().map(String::valueOf).collect(Collectors.joining("-")),
              LongStream.of(4, 2).mapToObj(Vote::new).distinct().limit(1).toArray(Vote[]::new)[0],
              ids.stream().flatMap(id -> Stream.of(id, id)).skip(1).anyMatch(ids::contains),
              Optional.of(2).map(ids::get).map(OptionalLong::of).get().getAsLong(),
              tally(ids).entrySet().stream().max(Map.Entry.comparingByValue()).get().getKey(),
              "%d of %s".formatted(1, "two"))
          .toString();
    }

    private static Map<Long, Long> tally(List<Long> ids) {
      Map<Long, Long> counts = new TreeMap<>();
      List<Long> copy = new ArrayList<>();
      ids.forEach(copy::add);
      copy.forEach(id -> counts.merge(id, 1L, Long::sum));
      return counts;
    }
  }

  @Test
  void streamsAndMethodReferencesGiveWhatTheyDoOutside(@TempDir Path folder) throws Exception {
    Jpf usual = Cases.jpf(true);
    // The same run shows that JPF may be in a folder with a comma in its path.
    Path home = Files.createDirectory(folder.resolve("a,b;c"));
    Files.copy(usual.install().home().resolve("jpf.properties"), home.resolve("jpf.properties"));
    Files.createSymbolicLink(home.resolve("build"), usual.install().home().resolve("build"));
    JpfOutput output = new JpfEngine(home).jpf(Cases.LIMITS, true).run(new Idioms(), 0);

    if (output.violation() == null) {
      output.requireCovers(new Graph(), "no engine");
    }
    assertThat(output.violation()).isEqualTo(Idioms.results());
  }
}
