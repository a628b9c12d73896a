package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What only a search of millions of states would otherwise meet. */
class StateSetTest {
  private static final int SLOTS = 9;

  private static BitLayout layout(int valuesInASlot) {
    int[] sizes = new int[SLOTS];
    Arrays.fill(sizes, valuesInASlot);
    return new BitLayout(sizes);
  }

  /** Each slot holds one decimal digit of the number. */
  private static long[] packed(BitLayout layout, int number) {
    long[] state = new long[layout.words];
    for (int slot = 0, rest = number; slot < SLOTS; slot++, rest /= 10) {
      layout.flip(state, 0, slot, rest % 10);
    }
    return state;
  }

  @Test
  void statesWithOneHashAreStillToldApart() {
    BitLayout layout = layout(1 << 20);
    StateSet set = new StateSet(layout);
    int[] numbers = IntStream.iterate(1, power -> 10 * power).limit(SLOTS).toArray();
    for (int pass = 0; pass < 2; pass++) {
      assertThat(IntStream.of(numbers).map(number -> set.add(packed(layout, number), 0, 7)))
          .isEqualTo(IntStream.range(0, SLOTS).boxed().toList());
    }
    assertThat(set.find(packed(layout, 2), 0, 7)).isEqualTo(StateSet.ABSENT);
  }

  @Test
  void severalPagesOfStatesSurviveEachWidening() {
    BitLayout layout = layout(10);
    StateSet set = new StateSet(layout);
    for (int values : new int[] {1 << 10, 1 << 13, 1 << 20, 1 << 30}) {
      for (int added = 0; added < 2_500; added++) {
        set.add(packed(layout, set.size()), 0, set.size());
      }
      BitLayout wider = layout(values);
      set.widen(wider);
      assertThat(
              IntStream.range(0, set.size())
                  .filter(number -> set.find(packed(wider, number), 0, number) != number))
          .isEmpty();
      layout = wider;
    }
    assertThat(set.size()).isEqualTo(10_000);
  }
}
