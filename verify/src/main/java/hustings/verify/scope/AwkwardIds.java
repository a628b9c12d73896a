package hustings.verify.scope;

import java.util.Arrays;
import java.util.stream.LongStream;

/**
 * Id orders whose values expose common mistakes. All are below 2^53, so JavaScript reads them
 * exactly.
 */
public final class AwkwardIds {
  /** Each kind of value once. */
  public static final IdOrders FEW = some(Values.values().length);

  /** Every order; with each kind of value while that makes few, and then with the kinds in turn. */
  public static final IdOrders ALL = new IdOrders("all orders of awkward ids", AwkwardIds::all);

  /** For a network that takes only one. The values have had their turn on the smaller ones. */
  static final IdOrders ONE = IdOrders.random(1);

  private enum Values {
    ZERO_AND_GAPS,
    /** As text, the largest id comes first and the smallest does not. */
    NINE_AND_TEN,
    /** Past a byte and the JVM's cache of boxes, and all in one bucket of a hash table. */
    COLLIDING,
    /** Cut to 32 bits, they are all equal. */
    PAST_32_BITS;

    long[] of(long[] order) {
      long[] sorted = LongStream.of(order).sorted().toArray();
      return LongStream.of(order)
          .map(id -> at(Arrays.binarySearch(sorted, id), order.length))
          .toArray();
    }

    private long at(long rank, int nodes) {
      return switch (this) {
        case ZERO_AND_GAPS -> 2 * rank;
        case NINE_AND_TEN ->
            Long.parseLong("1" + "0".repeat(Integer.toString(nodes).length())) - (nodes - 1 - rank);
        case COLLIDING -> 1024 * (rank + 1);
        case PAST_32_BITS -> ((rank + 1) << 32) + 7;
      };
    }

    static Values inTurn(long index) {
      return values()[(int) (index % values().length)];
    }
  }

  private AwkwardIds() {}

  /**
   * Seeded shuffles, of which the last four have each kind of value, and two of those are sorted.
   */
  static IdOrders some(int count) {
    int plain = Math.max(0, count - Values.values().length);
    return new IdOrders(
        count + " orders of awkward ids",
        (nodes, rotatable) ->
            new Indexed<>(
                count,
                index -> {
                  long turn = index - plain;
                  long[] order =
                      turn == 0 || turn == 1
                          ? LongStream.range(0, nodes)
                              .map(node -> turn == 0 ? node : -node)
                              .toArray()
                          : IdOrders.sparse(nodes, index);
                  return Values.inTurn(Math.max(0, turn)).of(order);
                }));
  }

  private static Indexed<long[]> all(int nodes, boolean rotatable) {
    Indexed<long[]> orders = IdOrders.ALL.orders(nodes, rotatable);
    long count = orders.size();
    return count <= 6
        ? new Indexed<>(
            count * Values.values().length,
            index -> Values.inTurn(index / count).of(orders.get(index % count)))
        : new Indexed<>(count, index -> Values.inTurn(index).of(orders.get(index)));
  }
}
