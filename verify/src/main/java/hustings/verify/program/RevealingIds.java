package hustings.verify.program;

import hustings.verify.sweep.IdOrders;
import hustings.verify.sweep.Indexed;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Id orders that expose common mistakes. All are below 2^53, so JavaScript reads them exactly. */
public final class RevealingIds {
  public static final IdOrders ORDERS =
      new IdOrders(
          "4 id orders (gaps, zero, 9 against 10, past 2^32)",
          (nodes, rotatable) -> new Indexed<>(4, index -> order(nodes, (int) index)));

  /** Keeps the largest id below 2^53 on any network. */
  private static final long HIGH_VALUES = 1 << 20;

  private RevealingIds() {}

  private static long[] order(int nodes, int index) {
    return switch (index) {
      case 0 -> IdOrders.sparse(nodes, 1);
      case 1 -> LongStream.range(0, nodes).map(node -> 2 * node).toArray();
      case 2 -> downFromAPowerOfTen(nodes);
      default -> past32Bits(nodes);
    };
  }

  /** As text, the largest id comes first and the smallest does not. */
  private static long[] downFromAPowerOfTen(int nodes) {
    long top = Long.parseLong("1" + "0".repeat(Integer.toString(nodes).length()));
    return LongStream.range(0, nodes).map(node -> top - node).toArray();
  }

  /** Cut to 32 bits, they are all equal. */
  private static long[] past32Bits(int nodes) {
    long[] shuffled = IdOrders.sparse(nodes, 2);
    long[] sorted = LongStream.of(shuffled).sorted().toArray();
    return LongStream.of(shuffled)
        .map(id -> Arrays.binarySearch(sorted, id) + 1L)
        .map(rank -> ((rank % HIGH_VALUES) << 32) + 7 + rank / HIGH_VALUES)
        .toArray();
  }
}
