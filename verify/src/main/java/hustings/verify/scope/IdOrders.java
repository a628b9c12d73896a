package hustings.verify.scope;

import hustings.model.InvalidInputException;
import hustings.verify.Scopes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The ways to give ids to the nodes of a network: one order, or a sweep of them. */
public final class IdOrders {
  /** Every order of 1 to N. */
  public static final IdOrders ALL = new IdOrders("all id orders", IdOrders::all);

  /** The most nodes for which every order can be numbered. */
  public static final int MOST_NODES_IN_ALL_ORDERS = 12;

  /** Gives the orders for a network. */
  @FunctionalInterface
  public interface Source {
    /**
     * Returns the orders.
     *
     * @param rotatable turning the network by one node changes nothing but the ids
     */
    Indexed<long[]> orders(int nodes, boolean rotatable);
  }

  private final String words;
  private final Source source;
  private final OptionalInt nodes;

  /** Orders of the caller's own, and how the scope names them. */
  public IdOrders(String words, Source source) {
    this(words, source, OptionalInt.empty());
  }

  private IdOrders(String words, Source source, OptionalInt nodes) {
    this.words = words;
    this.source = source;
    this.nodes = nodes;
  }

  public String describe() {
    return words;
  }

  /** The size of network that a listed order is for. */
  public OptionalInt nodes() {
    return nodes;
  }

  public Indexed<long[]> orders(int size, boolean rotatable) {
    return source.orders(size, rotatable);
  }

  /** Every order where they can be numbered, and elsewhere one, as an example for a proof. */
  public static IdOrders allOrExample(String words) {
    return new IdOrders(
        words,
        (nodes, rotatable) ->
            (nodes > MOST_NODES_IN_ALL_ORDERS ? random(1) : ALL).orders(nodes, rotatable));
  }

  /** Reads the value of {@code --ids}. */
  public static IdOrders parse(String text) {
    String spec = text.strip().toLowerCase(Locale.ROOT);
    if (spec.matches("random:-?\\d{1,18}")) {
      return random(Long.parseLong(spec.substring("random:".length())));
    }
    return switch (spec) {
      case "ascending" -> one("ascending ids", nodes -> LongStream.rangeClosed(1, nodes).toArray());
      case "descending" ->
          one("descending ids", nodes -> LongStream.range(0, nodes).map(i -> nodes - i).toArray());
      case "random" -> random(1);
      case "consecutive" -> new IdOrders("shuffles of the ids 0 to N-1", IdOrders::consecutive);
      case "ranks" ->
          one("ids 0 to N-1 in node order", nodes -> LongStream.range(0, nodes).toArray());
      case "all" -> ALL;
      case "max-anywhere" -> new IdOrders("the largest id at each node", IdOrders::maxAnywhere);
      default ->
          listed(
              Numbers.list(
                  text,
                  "--ids",
                  "a list such as 3,1,2, or ascending, descending, ranks, random:SEED, consecutive, all or max-anywhere"));
    };
  }

  public static IdOrders listed(long... ids) {
    long[] copy = ids.clone();
    return new IdOrders(
        Scopes.ids(copy),
        (size, rotatable) -> Indexed.of(List.of(copy)),
        OptionalInt.of(copy.length));
  }

  public static IdOrders random(long seed) {
    return one("ids random:" + seed, nodes -> sparse(nodes, seed));
  }

  /** Distinct ids with gaps, in an order that the seed fixes in every release. */
  public static long[] sparse(int nodes, long seed) {
    Random random = new Random(seed);
    long[] ids = new long[nodes];
    for (int node = 0; node < nodes; node++) {
      ids[node] = (node == 0 ? 0 : ids[node - 1]) + 1 + random.nextInt(5);
    }
    return shuffled(ids, random);
  }

  private static long[] shuffled(long[] ids, Random random) {
    for (int last = ids.length - 1; last > 0; last--) {
      swap(ids, last, random.nextInt(last + 1));
    }
    return ids;
  }

  private static void swap(long[] ids, int a, int b) {
    long held = ids[a];
    ids[a] = ids[b];
    ids[b] = held;
  }

  private static IdOrders one(String words, IntFunction<long[]> order) {
    return new IdOrders(words, (nodes, rotatable) -> new Indexed<>(1, index -> order.apply(nodes)));
  }

  /** Every order while there are few; otherwise ascending, descending and six shuffles. */
  private static Indexed<long[]> consecutive(int nodes, boolean rotatable) {
    if (nodes <= 3) {
      Indexed<long[]> all = all(nodes, rotatable);
      return new Indexed<>(
          all.size(), index -> LongStream.of(all.get(index)).map(id -> id - 1).toArray());
    }
    return new Indexed<>(
        8,
        index -> {
          long[] ids =
              LongStream.range(0, nodes).map(i -> index == 1 ? nodes - 1 - i : i).toArray();
          return index < 2 ? ids : shuffled(ids, new Random(index));
        });
  }

  /** The orders of 1 to N, lexicographically. Up to rotation, those that begin with 1. */
  private static Indexed<long[]> all(int nodes, boolean rotatable) {
    if (nodes > MOST_NODES_IN_ALL_ORDERS) {
      throw new InvalidInputException(
          "--ids all is limited to "
              + MOST_NODES_IN_ALL_ORDERS
              + " nodes, and this network has "
              + nodes
              + "; try max-anywhere, or check a Java algorithm with --engine auto");
    }
    return new Indexed<>(
        factorial(rotatable ? nodes - 1 : nodes),
        index -> {
          List<Long> unused = new ArrayList<>(LongStream.rangeClosed(1, nodes).boxed().toList());
          long[] ids = new long[nodes];
          long rest = index;
          for (int node = 0; node < nodes; node++) {
            long block = factorial(nodes - 1 - node);
            ids[node] = unused.remove((int) (rest / block));
            rest %= block;
          }
          return ids;
        });
  }

  private static long factorial(int count) {
    return LongStream.rangeClosed(1, count).reduce(1, (product, factor) -> product * factor);
  }

  private static Indexed<long[]> maxAnywhere(int nodes, boolean unusedRotatable) {
    long[] base = sparse(nodes, 1);
    int top = IntStream.range(0, nodes).reduce((a, b) -> base[a] > base[b] ? a : b).orElseThrow();
    return new Indexed<>(
        nodes,
        index -> {
          long[] ids = base.clone();
          swap(ids, top, (int) index);
          return ids;
        });
  }
}
