package hustings.verify.ids;

import hustings.verify.ids.IdUsage.Level;
import java.util.HashMap;
import java.util.Map;

/**
 * The methods of the JDK that are known not to look inside an id. None hashes, prints, converts or
 * makes up a long, or gives an object whose allowed methods would.
 */
final class JdkCalls {
  /** A class, then its methods. A bracket picks the overloads whose descriptors begin so. */
  private static final String COPYING =
      """
      lang.Object <init>
      lang.Record <init>
      lang.Enum <init> name ordinal compareTo toString
      lang.String length isEmpty hashCode
      lang.Boolean valueOf(Z booleanValue compare
      lang.Integer valueOf(I intValue compare compareTo max min sum signum bitCount numberOfLeadingZeros
      lang.Long valueOf(J longValue
      lang.Math max(I min(I abs(I floorMod(II floorDiv(II
      lang.Iterable iterator forEach
      util.Iterator hasNext next
      util.Objects requireNonNull requireNonNullElse isNull nonNull checkIndex(I
      util.Optional of ofNullable empty isPresent isEmpty get orElse orElseGet orElseThrow or map flatMap filter ifPresent
      util.OptionalInt of empty isPresent isEmpty getAsInt orElse orElseThrow
      util.OptionalLong of empty isPresent isEmpty getAsLong orElse orElseGet orElseThrow ifPresent
      util.Collection size isEmpty add addAll removeIf clear stream
      util.List of copyOf get set remove(I subList
      util.ArrayList <init>
      util.Collections emptyList unmodifiableList reverse
      util.Comparator compare reversed comparingInt thenComparingInt
      util.stream.Stream of concat filter map mapToLong anyMatch allMatch noneMatch findFirst toList max min
      util.stream.LongStream filter anyMatch allMatch noneMatch boxed
      """;

  private static final String TESTING_EQUALITY =
      """
      util.Objects equals
      util.Collection contains containsAll remove(L
      util.List indexOf
      """;

  private static final String ORDERING =
      """
      lang.Comparable compareTo
      lang.Long compare max min
      lang.Math max(J min(J
      util.List sort
      util.Collections max min sort binarySearch
      util.Comparator naturalOrder reverseOrder comparing comparingLong thenComparing thenComparingLong
      util.stream.Stream sorted
      util.stream.LongStream max min sorted
      """;

  private static final Map<String, Level> LEVELS = new HashMap<>();

  static {
    Map.of(Level.COPIED, COPYING, Level.EQUALITY, TESTING_EQUALITY, Level.ORDER, ORDERING)
        .forEach((level, table) -> table.lines().forEach(line -> add(line.split(" ", -1), level)));
  }

  private JdkCalls() {}

  private static void add(String[] words, Level level) {
    for (int index = 1; index < words.length; index++) {
      LEVELS.put("java." + words[0] + "." + words[index], level);
    }
  }

  /** What a method that a class of the JDK declares does with the ids that it is given. */
  static Level level(Class<?> owner, String name, String descriptor) {
    if (owner.getPackageName().equals("java.util.function")) {
      return name.matches("(apply|get)(As\\w+)?|test|accept") ? Level.COPIED : Level.INSPECTED;
    }
    for (int length = 0; length <= 3; length++) {
      Level level = LEVELS.get(owner.getName() + "." + name + descriptor.substring(0, length));
      if (level != null) {
        return level;
      }
    }
    return Level.INSPECTED;
  }
}
