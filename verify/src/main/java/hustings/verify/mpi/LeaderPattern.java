package hustings.verify.mpi;

import hustings.model.InvalidInputException;
import hustings.verify.program.BrokenProgramException;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The value of {@code --leader-pattern}, which finds a rank's leader in a line that it prints. */
public record LeaderPattern(Pattern regex) {
  private static final Pattern MINUS = Pattern.compile("(?<![\\w-])-(?=1\\b)");

  public static LeaderPattern parse(String text) {
    try {
      return new LeaderPattern(Pattern.compile(text));
    } catch (PatternSyntaxException e) {
      throw new InvalidInputException(
          "--leader-pattern '" + text + "' is no regular expression: " + e.getDescription(), e);
    }
  }

  /** The leaders that a line names. A match in which no group takes part names the rank itself. */
  List<Long> leaders(String line, int rank) {
    List<Long> found = regex.matcher(line).results().map(match -> leader(match, rank)).toList();
    // A pattern of digits passes over the -1 that stands for no leader.
    String unsigned = MINUS.matcher(line).replaceAll("");
    boolean none =
        found.isEmpty()
            && regex.matcher(unsigned).results().anyMatch(match -> "1".equals(group(match)));
    return none ? List.of(-1L) : found;
  }

  private static @Nullable String group(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private long leader(MatchResult match, int rank) {
    String group = group(match);
    try {
      return group == null ? rank : Long.parseLong(group.strip());
    } catch (NumberFormatException e) {
      throw new BrokenProgramException(
          "the first group of --leader-pattern must be a whole number, but is '%s' in '%s'"
              .formatted(group, match.group()));
    }
  }
}
