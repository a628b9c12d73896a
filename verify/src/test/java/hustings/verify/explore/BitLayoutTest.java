package hustings.verify.explore;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BitLayoutTest {
  /** Fields that overlapped would merge distinct states, and so could give a wrong pass. */
  @Test
  void everySlotKeepsItsOwnNumber() {
    Random random = new Random(1);
    for (int round = 0; round < 500; round++) {
      int[] sizes = new int[1 + random.nextInt(40)];
      Arrays.setAll(sizes, slot -> 1 << random.nextInt(25));
      BitLayout layout = new BitLayout(sizes);
      int[] numbers = Arrays.stream(sizes).map(random::nextInt).toArray();
      long[] packed = new long[layout.words];
      for (int slot = 0; slot < sizes.length; slot++) {
        layout.flip(packed, 0, slot, numbers[slot]);
      }
      int[] read = new int[sizes.length];
      Arrays.setAll(read, slot -> layout.get(packed, 0, slot));
      assertThat(layout.fits(sizes)).isTrue();
      assertThat(read).isEqualTo(numbers);
    }
  }
}
