package hustings.verify.sweep;

import hustings.model.InvalidInputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Every {@code count}th item of a job, so that shards get like shares. Numbered from 1. */
public record Shard(int number, int count) {
  public static final Shard WHOLE = new Shard(1, 1);

  private static final Pattern TEXT = Pattern.compile("\\s*(\\d{1,6})\\s*/\\s*(\\d{1,6})\\s*");

  public Shard {
    if (number < 1 || number > count) {
      throw new InvalidInputException(
          "there is no shard " + number + "/" + count + "; I/N needs I from 1 to N");
    }
  }

  public static Shard parse(String text) {
    Matcher matcher = TEXT.matcher(text);
    if (!matcher.matches()) {
      throw new InvalidInputException("shard '" + text + "' is not of the form I/N, such as 2/4");
    }
    return new Shard(Integer.parseInt(matcher.group(1)), Integer.parseInt(matcher.group(2)));
  }

  /** How many of a job's items are this shard's. */
  long share(long items) {
    return (items - number + count) / count;
  }

  /** The job's item that has a given rank in this shard. */
  long item(long rank) {
    return rank * count + number - 1;
  }

  boolean holds(long item) {
    return item % count == number - 1;
  }

  @Override
  public String toString() {
    return number + "/" + count;
  }
}
