package hustings.verify.scope;

import hustings.model.InvalidInputException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** Reads the lists of numbers that options take. */
public final class Numbers {
  private static final Pattern SEPARATOR = Pattern.compile("\\s*,\\s*|\\s+");

  private Numbers() {}

  /**
   * Reads {@code 3,1,2}, with or without spaces and brackets.
   *
   * @param expected what the option takes, for the message if this is something else
   */
  public static long[] list(String text, String option, String expected) {
    String bare = text.strip().replaceAll("^[(\\[](.*)[)\\]]$", "$1").strip();
    try {
      return List.of(SEPARATOR.split(bare, -1)).stream().mapToLong(Long::parseLong).toArray();
    } catch (NumberFormatException e) {
      throw new InvalidInputException(option + " '" + text + "' is not " + expected, e);
    }
  }

  /** Reads a list of node or link indexes. */
  public static List<Integer> indexes(String text, String option, String expected) {
    return LongStream.of(list(text, option, expected))
        .mapToObj(
            index -> {
              if (index != (int) index) {
                throw new InvalidInputException(option + " " + index + " is out of range");
              }
              return (int) index;
            })
        .toList();
  }
}
