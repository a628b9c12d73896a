package hustings.verify.sweep;

import hustings.model.InvalidInputException;
import hustings.verify.Reason;
import hustings.verify.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Joins the results files of a job's shards into the result that one machine would give. */
public final class Merge {
  private Merge() {}

  /**
   * Merges the files. A missing or unfinished shard makes it inconclusive, unless another found a
   * violation.
   *
   * @throws InvalidInputException if a shard is repeated or belongs to another job
   */
  public static Result of(List<Path> files) {
    List<StoredResults> shards = files.stream().map(StoredResults::read).toList();
    ResultsHeader job = shards.get(0).header();
    Map<Integer, Path> given = new HashMap<>();
    TreeMap<Long, Result> byItem = new TreeMap<>();
    for (int index = 0; index < files.size(); index++) {
      ResultsHeader header = shards.get(index).header();
      String difference = header.difference(job);
      if (!difference.isEmpty()) {
        throw new InvalidInputException(
            files.get(index) + " does not match " + files.get(0) + ": " + difference);
      }
      Path twin = given.put(header.shard().number(), files.get(index));
      if (twin != null) {
        throw new InvalidInputException(
            "shard " + header.shard() + " is repeated: " + twin + " and " + files.get(index));
      }
      byItem.putAll(shards.get(index).byItem());
    }
    Summary summary = new Summary(job.unit(), job.items(), true);
    for (Result result : byItem.values()) {
      if (!summary.hasEnded()) {
        summary.add(result);
      }
    }
    return summary.result(job.scope(), Reason.of(gaps(job, shards, given)));
  }

  private static String gaps(
      ResultsHeader job, List<StoredResults> shards, Map<Integer, Path> given) {
    List<String> gaps = new ArrayList<>();
    IntStream.rangeClosed(1, job.shard().count())
        .filter(number -> !given.containsKey(number))
        .forEach(
            number -> gaps.add("shard " + new Shard(number, job.shard().count()) + " is missing"));
    for (StoredResults stored : shards) {
      if (stored.byItem().size() < stored.header().shard().share(job.items())) {
        gaps.add("shard " + stored.header().shard() + " is unfinished; run it again to resume");
      }
    }
    return String.join("; ", gaps);
  }
}
