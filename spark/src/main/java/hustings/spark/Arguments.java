package hustings.spark;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@code check} or {@code campaign} command line, less the options that are the driver's.
 *
 * @param shared what every shard is given
 * @param results the folder that keeps finished shards
 */
record Arguments(List<String> shared, @Nullable String trace, @Nullable String results) {
  static Arguments parse(List<String> given) {
    if (given.isEmpty() || !List.of("check", "campaign").contains(given.get(0))) {
      throw new BadInputException("the Spark job takes a check or campaign command line");
    }
    List<String> rest = new ArrayList<>(given);
    if (take("--shard", rest) != null) {
      throw new BadInputException(
          "the Spark job makes its own shards; set their number with --conf "
              + SparkSettings.SHARDS
              + "=N");
    }
    String trace = take("--trace", rest);
    String results = take("--results", rest);
    return new Arguments(List.copyOf(rest), trace, results);
  }

  private static @Nullable String take(String option, List<String> words) {
    int at = find(option, words);
    if (at < 0) {
      return null;
    }
    String word = words.remove(at);
    if (word.equals(option) && (at == words.size() || words.get(at).startsWith("--"))) {
      throw new BadInputException(option + " needs a value");
    }
    String value = word.equals(option) ? words.remove(at) : word.substring(option.length() + 1);
    if (find(option, words) >= 0) {
      throw new BadInputException(option + " is given twice");
    }
    return value;
  }

  private static int find(String option, List<String> words) {
    for (int at = 0; at < words.size(); at++) {
      if (words.get(at).equals(option) || words.get(at).startsWith(option + "=")) {
        return at;
      }
    }
    return -1;
  }

  boolean has(String option) {
    return find(option, shared) >= 0;
  }

  boolean isCampaign() {
    return shared.get(0).equals("campaign");
  }
}
