package hustings.model.network;

import hustings.model.Fault;
import hustings.model.InvalidInputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** How many faults of each kind may still happen. None of them has to. */
@SuppressWarnings("EnumOrdinal") // An array, since every state holds and hashes one.
public final class Budget {
  public static final Budget NONE = new Budget(new int[Fault.values().length]);

  private final int[] counts;
  private final boolean spent;
  private final boolean structural;

  private Budget(int[] counts) {
    this.counts = counts;
    boolean any = false;
    boolean anyStructural = false;
    for (Fault kind : Fault.COUNTED) {
      if (get(kind) < 0) {
        throw new InvalidInputException("a fault budget cannot be negative");
      }
      any |= allows(kind);
      anyStructural |= allows(kind) && kind.isStructural();
    }
    spent = !any;
    structural = anyStructural;
  }

  public static Budget of(Fault kind, int count) {
    return NONE.with(kind, count);
  }

  /** Asks for each of {@link Fault#COUNTED}, in that order. */
  public static Budget of(ToIntFunction<Fault> count) {
    int[] counts = NONE.counts.clone();
    for (Fault kind : Fault.COUNTED) {
      counts[kind.ordinal()] = count.applyAsInt(kind);
    }
    return new Budget(counts);
  }

  public Budget with(Fault kind, int count) {
    int[] changed = counts.clone();
    changed[kind.ordinal()] = count;
    return new Budget(changed);
  }

  public int get(Fault kind) {
    return counts[kind.ordinal()];
  }

  public boolean allows(Fault kind) {
    return get(kind) > 0;
  }

  public boolean isSpent() {
    return spent;
  }

  /** Whether nodes or links may still come and go. */
  public boolean isStructural() {
    return structural;
  }

  /** What is left after one fault. */
  public Budget less(Fault kind) {
    return with(kind, get(kind) - 1);
  }

  /** Each kind that is allowed, as in {@code up to 2 losses}. */
  public List<String> words() {
    List<String> words = new ArrayList<>();
    for (Fault kind : Fault.COUNTED) {
      if (allows(kind)) {
        words.add("up to " + kind.words(get(kind)));
      }
    }
    return words;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Budget budget && Arrays.equals(counts, budget.counts);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(counts);
  }

  @Override
  public String toString() {
    return words().toString();
  }
}
