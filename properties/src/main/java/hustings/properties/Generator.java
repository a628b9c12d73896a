package hustings.properties;

import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.EdgeCases;
import net.jqwik.api.RandomGenerator;
import net.jqwik.api.Shrinkable;
import net.jqwik.api.ShrinkingDistance;

/**
 * An arbitrary that shrinks by editing its value. jqwik's combinators would draw new ids and
 * starters each time a network lost a node, and lose the failure. They also share one cache that is
 * not safe between threads, whereas these work on any thread, inside a property or not.
 */
abstract class Generator<T> implements Arbitrary<T> {
  abstract T draw(Random random);

  /** Values that may be simpler, the most promising first. Those that are not are passed over. */
  abstract Stream<T> edits(T value);

  abstract ShrinkingDistance complexity(T value);

  @Override
  public RandomGenerator<T> generator(int genSize) {
    return random -> new Sample(draw(random));
  }

  @Override
  public EdgeCases<T> edgeCases(int maxEdgeCases) {
    return EdgeCases.none();
  }

  /** From 1 to {@code most}. Small sizes are cheap and hold most bugs, so they come up more. */
  static int size(Random random, int most) {
    return random.nextBoolean()
        ? 1 + random.nextInt(most)
        : Math.min(most, (int) StrictMath.pow(most + 1.0, random.nextDouble()));
  }

  /** The widths of the runs to try cutting from so many items: half, a quarter, down to one. */
  static Stream<Integer> halves(int count) {
    return Stream.iterate(count / 2, width -> width > 0, width -> width / 2);
  }

  private final class Sample implements Shrinkable<T> {
    private final T value;
    private final ShrinkingDistance distance;

    Sample(T value) {
      this.value = value;
      distance = complexity(value);
    }

    @Override
    public T value() {
      return value;
    }

    @Override
    public Stream<Shrinkable<T>> shrink() {
      return edits(value)
          .<Shrinkable<T>>map(Sample::new)
          .filter(edit -> edit.distance().compareTo(distance) < 0);
    }

    @Override
    public ShrinkingDistance distance() {
      return distance;
    }
  }
}
