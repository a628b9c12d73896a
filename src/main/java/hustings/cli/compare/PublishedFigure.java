package hustings.cli.compare;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A figure from a paper beside the measured one.
 *
 * @param place where the paper gives it
 * @param size N on a ring, t on a hive
 * @param explanation why the two differ; it applies only if they do
 * @param caveat what the reader should know in any case
 */
record PublishedFigure(
    String place,
    String what,
    int size,
    long published,
    long measured,
    @Nullable Timing timing,
    @Nullable String explanation,
    @Nullable String caveat) {

  /** The time that the paper gives, and the steps that stand in for it here. */
  record Timing(String publishedSeconds, long measuredSteps) {}

  /** The figures of one paper. */
  record Paper(String author, String title, String method, List<PublishedFigure> figures) {}

  boolean agrees() {
    return published == measured;
  }

  boolean isUnexplained() {
    return !agrees() && explanation == null;
  }

  @Nullable String note() {
    return agrees() ? caveat : explanation;
  }
}
