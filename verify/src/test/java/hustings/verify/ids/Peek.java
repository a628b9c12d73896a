package hustings.verify.ids;

import java.math.BigInteger;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleSupplier;
import java.util.function.LongFunction;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Ways to say whether one id beats another. Those with words look inside an id, or might. */
@SuppressWarnings("all") // Each is a mistake on purpose.
enum Peek {
  PLAIN("") {
    @Override
    boolean beats(long a, long b) {
      return a > b;
    }
  },
  BY_THE_JDK("") {
    @Override
    boolean beats(long a, long b) {
      return Long.compare(a, b) > 0
          && Math.max(a, b) == a
          && Collections.max(List.of(a, b)).equals(a);
    }
  },
  BY_LAMBDAS("") {
    @Override
    boolean beats(long a, long b) {
      return a != b
          && Stream.of(new Pair(a, 1), new Pair(b, 2))
              .max(Comparator.comparingLong(Pair::id))
              .filter(best -> best.id() == a)
              .isPresent();
    }
  },
  WITH_A_SENTINEL("") {
    @Override
    boolean beats(long a, long b) {
      long best = -1;
      best = best < 0 || b > best ? b : best;
      return a > best;
    }
  },
  BESIDE_A_COUNT("") {
    @Override
    boolean beats(long a, long b) {
      long count = 3;
      count *= 2;
      return count == 6 && a > b;
    }
  },
  WITH_A_COMPLAINT("") {
    @Override
    boolean beats(long a, long b) {
      if (a < 0) {
        throw new IllegalStateException("bad " + new Pair(a + 1, 0));
      }
      return a > b;
    }
  },

  AFTER_A_RETURN("constant") {
    @Override
    boolean beats(long a, long b) {
      return Helper.same(a) % 2 == Helper.three();
    }
  },
  AS_THE_SECOND_OPERAND("arithmetic") {
    @Override
    boolean beats(long a, long b) {
      return Helper.three() % a == Helper.three();
    }
  },
  AFTER_A_CONDITIONAL("constant") {
    @Override
    boolean beats(long a, long b) {
      return (a > b ? -1 : a) % 2 == 1;
    }
  },
  AFTER_A_SWITCH("constant") {
    @Override
    boolean beats(long a, long b) {
      return switch (Long.compare(a, b)) {
                case 0 -> -1;
                case 1 -> a;
                default -> -2;
              }
              % 2
          == 1;
    }
  },
  AFTER_MAX("constant") {
    @Override
    boolean beats(long a, long b) {
      return Math.max(a, b) % 2 == 1;
    }
  },
  A_CAPTURED_ID("constant") {
    @Override
    boolean beats(long a, long b) {
      BooleanSupplier odd = () -> a % 2 == 1;
      return odd.getAsBoolean();
    }
  },
  IN_A_REFERENCED_CONSTRUCTOR("narrows") {
    @Override
    boolean beats(long a, long b) {
      LongFunction<Low> make = Low::new;
      return make.apply(a).bits() > 0;
    }
  },
  IN_AN_OBJECT_OF_A_REFERENCED_CONSTRUCTOR("narrows") {
    @Override
    boolean beats(long a, long b) {
      Supplier<Helper> make = Narrow::new;
      return make.get().beats(a, b);
    }
  },
  WIDENED_FOR_A_REFERENCE("converts a number") {
    @Override
    boolean beats(long a, long b) {
      LongPredicate small = Helper::isSmall;
      return a > b && small.test(a);
    }
  },
  A_CONSTANT_FROM_A_REFERENCE("constant 3") {
    @Override
    boolean beats(long a, long b) {
      LongSupplier three = Helper::three;
      return a > b && three.getAsLong() != a;
    }
  },
  A_CAPTURED_CONSTANT("constant 3") {
    @Override
    boolean beats(long a, long b) {
      long three = Helper.three();
      LongPredicate banned = id -> id == three;
      return a > b && !banned.test(a);
    }
  },
  A_SHARED_FIELD_OF_ZERO("a constant") {
    @Override
    boolean beats(long a, long b) {
      return a > b && Helper.ORIGIN.id() != a;
    }
  },
  A_SHARED_FIELD_THAT_IS_READ_FIRST("a constant") {
    @Override
    boolean beats(long a, long b) {
      return new Pair(a, 0).id() > b && Helper.favourite().id() != a;
    }
  },
  IN_EQUALS_THAT_A_LIST_CALLS("narrows") {
    @Override
    boolean beats(long a, long b) {
      return a > b && !List.of(new Loose(a)).contains(new Loose(b));
    }
  },
  A_CONSTANT_FOR_OUR_OWN_LAMBDA("constant 3") {
    @Override
    boolean beats(long a, long b) {
      Judge same = id -> id == a;
      return a > b && !same.likes(3);
    }
  },
  IN_EQUALS_OF_ANY_OBJECT("narrows") {
    @Override
    boolean beats(long a, long b) {
      Object loose = new Loose(a);
      return a > b && !loose.equals(new Loose(b));
    }
  },
  AN_OBJECT_AS_TEXT("id") {
    @Override
    boolean beats(long a, long b) {
      return ("" + new Pair(a, 0)).length() > 20;
    }
  },
  A_SHARED_ZERO("constant") {
    @Override
    boolean beats(long a, long b) {
      return a > b || a == Helper.ZERO.getAsLong();
    }
  },
  ARITHMETIC("arithmetic") {
    @Override
    boolean beats(long a, long b) {
      return a - b > -1 && a != b;
    }
  },
  SHIFT("arithmetic") {
    @Override
    boolean beats(long a, long b) {
      return a << 8 > b << 8;
    }
  },
  CONSTANT("constant 42") {
    @Override
    boolean beats(long a, long b) {
      return a > b && a != 42;
    }
  },
  ZERO("constant 0") {
    @Override
    boolean beats(long a, long b) {
      return a > b && b > 0;
    }
  },
  MADE_FROM_A_CONSTANT("constant 7") {
    @Override
    boolean beats(long a, long b) {
      return new Pair(a == b ? 7 : a, 0).id() > b;
    }
  },
  MADE_FROM_AN_INT("another number") {
    @Override
    boolean beats(long a, long b) {
      int hops = 3;
      return a > b && a != hops;
    }
  },
  A_COUNT_MEETS_AN_ID("constant 3") {
    @Override
    boolean beats(long a, long b) {
      long count = 3;
      return a > b && count != a;
    }
  },
  COPIED_ON_THE_STACK("constant 9") {
    @Override
    boolean beats(long a, long b) {
      long c;
      long d;
      c = d = 9;
      return a > b && c != a;
    }
  },
  NARROWING("narrows") {
    @Override
    boolean beats(long a, long b) {
      return (int) a > (int) b;
    }
  },
  ROUNDING("narrows") {
    @Override
    boolean beats(long a, long b) {
      return (double) a > (double) b;
    }
  },
  TEXT("into text") {
    @Override
    boolean beats(long a, long b) {
      return a > b && ("" + a).length() < 12;
    }
  },
  TEXT_OF_A_RECORD("an id") {
    @Override
    boolean beats(long a, long b) {
      return a > b && ("" + new Pair(a, 0)).length() < 30;
    }
  },
  TO_STRING("Pair.toString") {
    @Override
    boolean beats(long a, long b) {
      return a > b && new Pair(a, 0).toString().length() < 30;
    }
  },
  HASHING("Long.hashCode") {
    @Override
    boolean beats(long a, long b) {
      return Long.hashCode(a) > Long.hashCode(b);
    }
  },
  HASH_OF_A_RECORD("Pair.hashCode") {
    @Override
    boolean beats(long a, long b) {
      return new Pair(a, 0).hashCode() > new Pair(b, 0).hashCode();
    }
  },
  HASH_OF_A_LIST("List.hashCode") {
    @Override
    boolean beats(long a, long b) {
      return List.of(a).hashCode() > List.of(b).hashCode();
    }
  },
  HASH_ORDER("HashSet") {
    @Override
    boolean beats(long a, long b) {
      return new HashSet<>(List.of(a, b)).iterator().next() != a;
    }
  },
  SAME_BOX("==") {
    @Override
    boolean beats(long a, long b) {
      Long one = Math.max(a, b);
      Long other = a;
      return a != b && one == other;
    }
  },
  SAME_OBJECT("==") {
    @Override
    boolean beats(long a, long b) {
      Object one = Math.max(a, b);
      Object other = a;
      return a != b && one == other;
    }
  },
  IN_A_HELPER("narrows") {
    @Override
    boolean beats(long a, long b) {
      return Helper.low(a) > Helper.low(b);
    }
  },
  IN_A_SUBCLASS("narrows") {
    @Override
    boolean beats(long a, long b) {
      Helper helper = new Narrow();
      return helper.beats(a, b);
    }
  },
  IN_A_LAMBDA("narrows") {
    @Override
    boolean beats(long a, long b) {
      return OptionalLong.of(a).isPresent()
          && Stream.of(a).anyMatch(id -> (int) (long) id > (int) b);
    }
  },
  IN_OUR_OWN_LAMBDA("narrows") {
    @Override
    boolean beats(long a, long b) {
      Judge judge = id -> (int) id > 0;
      return a > b && judge.likes(a);
    }
  },
  CAPTURED("arithmetic") {
    @Override
    boolean beats(long a, long b) {
      BooleanSupplier test = () -> a + a > b + b;
      return test.getAsBoolean();
    }
  },
  IN_A_METHOD_REFERENCE("Long.intValue") {
    @Override
    boolean beats(long a, long b) {
      return Comparator.comparingInt(Long::intValue).compare(a, b) > 0;
    }
  },
  WIDENED_BY_A_REFERENCE("converts a number") {
    @Override
    boolean beats(long a, long b) {
      DoubleSupplier value = new Pair(a, 0)::id;
      return a > b && value.getAsDouble() < 1e15;
    }
  },
  MADE_BY_A_REFERENCE("converts a number") {
    @Override
    boolean beats(long a, long b) {
      LongSupplier value = new Pair(a, 5)::hops;
      return a > b && value.getAsLong() != a;
    }
  },
  IN_COMPARE_TO("narrows") {
    @Override
    boolean beats(long a, long b) {
      return a != b && Collections.max(List.of(new Ranked(a), new Ranked(b))).id() == a;
    }
  },
  IN_EQUALS("narrows") {
    @Override
    boolean beats(long a, long b) {
      return a > b && !List.of(new Loose(a)).contains(new Loose(b));
    }
  },
  IN_THE_JDK("Math.toIntExact") {
    @Override
    boolean beats(long a, long b) {
      return Math.toIntExact(a) > Math.toIntExact(b);
    }
  },
  AS_A_NUMBER("Number.intValue") {
    @Override
    boolean beats(long a, long b) {
      Number number = a;
      return a > b && number.intValue() != 0;
    }
  },
  IN_A_BIG_INTEGER("BigInteger") {
    @Override
    boolean beats(long a, long b) {
      return a > b && BigInteger.valueOf(a).bitLength() < 40;
    }
  },
  SUMMED("LongStream.sum") {
    @Override
    boolean beats(long a, long b) {
      return Stream.of(a, a).mapToLong(id -> id).sum() > b && a > b;
    }
  },
  THROUGH_A_FIELD("narrows") {
    @Override
    boolean beats(long a, long b) {
      return new Pair(a, 0).low() > new Pair(b, 0).low();
    }
  },
  THROUGH_A_LIST("narrows") {
    @Override
    boolean beats(long a, long b) {
      long id = List.of(a).get(0);
      return a > b && (int) id != 0;
    }
  },
  THROUGH_AN_ARRAY("narrows") {
    @Override
    boolean beats(long a, long b) {
      Long[] ids = {a};
      return a > b && (int) (long) ids[0] != 0;
    }
  },
  ZEROS_OF_AN_ARRAY("long[]") {
    @Override
    boolean beats(long a, long b) {
      return a > b && b != (new long[1])[0];
    }
  },
  ZERO_OF_A_FIELD("still the constant 0") {
    @Override
    boolean beats(long a, long b) {
      return a > b && b != new Unset().id;
    }
  },
  ZERO_IN_A_CONSTRUCTOR("still the constant 0") {
    @Override
    boolean beats(long a, long b) {
      return a > b && !new Early(b, false).zero();
    }
  },
  A_STATIC_CONSTANT("BANNED") {
    @Override
    boolean beats(long a, long b) {
      return a > b && !Helper.BANNED.contains(a);
    }
  },
  A_STATIC_RECORD("a constant") {
    @Override
    boolean beats(long a, long b) {
      return a > b && !Helper.FAVOURITE.equals(new Pair(a, 0));
    }
  },
  A_STATIC_LAMBDA("all nodes share") {
    @Override
    boolean beats(long a, long b) {
      return Helper.ORDER.compare(a, b) > 0;
    }
  },
  STATIC_STATE("static field") {
    @Override
    boolean beats(long a, long b) {
      Helper.last = a;
      return a > b;
    }
  },
  A_CAUGHT_EXCEPTION("catches") {
    @Override
    boolean beats(long a, long b) {
      try {
        throw new IllegalStateException("" + a);
      } catch (IllegalStateException e) {
        return a > b;
      }
    }
  };

  /** Part of the reason for which it is refused. */
  final String words;

  Peek(String words) {
    this.words = words;
  }

  abstract boolean beats(long a, long b);

  record Pair(long id, int hops) {
    int low() {
      return (int) id;
    }
  }

  record Ranked(long id) implements Comparable<Ranked> {
    @Override
    public int compareTo(Ranked other) {
      return Integer.compare((int) id, (int) other.id);
    }
  }

  record Loose(long id) {
    @Override
    public boolean equals(Object other) {
      return other instanceof Loose loose && (int) id == (int) loose.id;
    }

    @Override
    public int hashCode() {
      return 0;
    }
  }

  record Early(long id, boolean zero) {
    Early {
      zero = id == id();
    }
  }

  record Low(int bits) {
    Low(long id) {
      this((int) id);
    }
  }

  interface Judge {
    boolean likes(long id);
  }

  static final class Unset {
    long id;
  }

  static class Helper {
    static final List<Long> BANNED = List.of(42L);
    static final Pair FAVOURITE = new Pair(42, 0);
    static final Pair ORIGIN = new Pair(0, 0);
    static final Comparator<Long> ORDER = Comparator.comparingInt(Long::intValue);
    static final OptionalLong ZERO = OptionalLong.of(0);
    static long last;

    static long same(long id) {
      return id;
    }

    static Pair favourite() {
      return FAVOURITE;
    }

    static boolean isSmall(double number) {
      return number < 1e15;
    }

    static long three() {
      return 3;
    }

    static int low(long id) {
      return (int) id;
    }

    boolean beats(long a, long b) {
      return a > b;
    }
  }

  static final class Narrow extends Helper {
    @Override
    boolean beats(long a, long b) {
      return low(a) > low(b);
    }
  }
}
