package hustings.verify.ids;

import hustings.model.NodeState;
import hustings.model.network.Contents;
import hustings.model.network.Opaque;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A state or a message in which each id has given way to its class. */
public final class AbstractValue implements NodeState, Opaque {
  /** An object that holds ids. Each part is another, an {@link IdClass}, or a value with no id. */
  record Composite(String name, Class<?> type, List<@Nullable Object> parts) {}

  private static final long WINNER = 0;
  private static final long ANOTHER = 1;

  final @Nullable Object tree;
  private final List<IdClass> ids = new ArrayList<>();
  private final OptionalLong leader;
  private final boolean candidate;
  private final int hash;
  private @Nullable Boolean immutable;

  /** A state's opinion is kept beside it, since working it out may compare ids. */
  AbstractValue(@Nullable Object tree, @Nullable IdClass leader, boolean candidate) {
    this.tree = tree;
    this.leader =
        leader == null
            ? OptionalLong.empty()
            : OptionalLong.of(leader == IdClass.WINNER ? WINNER : ANOTHER);
    this.candidate = candidate;
    hash =
        Long.hashCode(Contents.mix(hash(tree) + 2 * this.leader.orElse(-1) + (candidate ? 1 : 0)));
  }

  /** Also lists the ids. This and {@link #equal} are most of the work, so they avoid reflection. */
  private long hash(@Nullable Object part) {
    if (part instanceof IdClass id) {
      ids.add(id);
    } else if (part instanceof Composite composite) {
      long sum = composite.name.hashCode();
      for (int index = 0; index < composite.parts.size(); index++) {
        sum = Contents.mix(sum + hash(composite.parts.get(index)));
      }
      return sum;
    }
    return Contents.hash(part);
  }

  @SuppressWarnings("ReferenceEquality") // Only a shortcut.
  private static boolean equal(@Nullable Object one, @Nullable Object other) {
    if (one == other || !(one instanceof Composite mine && other instanceof Composite theirs)) {
      return Contents.equal(one, other);
    }
    boolean equal = mine.type == theirs.type && mine.parts.size() == theirs.parts.size();
    for (int index = 0; equal && index < mine.parts.size(); index++) {
      equal = equal(mine.parts.get(index), theirs.parts.get(index));
    }
    return equal;
  }

  /** Whether no handler could change an example of this value in place. */
  boolean isImmutable() {
    if (immutable == null) {
      immutable = IdLayout.isImmutable(tree);
    }
    return immutable;
  }

  public List<IdClass> ids() {
    return Collections.unmodifiableList(ids);
  }

  /** The same message with other classes, in the order of {@link #ids}. */
  public AbstractValue withIds(List<IdClass> others) {
    return others.equals(ids)
        ? this
        : new AbstractValue(replaced(tree, others.iterator()), null, false);
  }

  private static @Nullable Object replaced(@Nullable Object part, Iterator<IdClass> others) {
    if (!(part instanceof Composite composite)) {
      return part instanceof IdClass ? others.next() : part;
    }
    List<@Nullable Object> parts = new ArrayList<>();
    for (Object each : composite.parts) {
      parts.add(replaced(each, others));
    }
    return new Composite(composite.name, composite.type, parts);
  }

  /** It tells only whether the leader is the winner. */
  @Override
  public OptionalLong leader() {
    return leader;
  }

  @Override
  public boolean candidate() {
    return candidate;
  }

  /** Whether a state names a leader that may not be the winner. */
  public static boolean mayNameAnother(NodeState state) {
    return state.leader().orElse(WINNER) != WINNER;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AbstractValue that
        && hash == that.hash
        && leader.equals(that.leader)
        && candidate == that.candidate
        && equal(tree, that.tree);
  }

  @Override
  public int hashCode() {
    return hash;
  }

  @Override
  public String toString() {
    return text(tree);
  }

  private static String text(@Nullable Object part) {
    if (!(part instanceof Composite composite)) {
      return part instanceof IdClass id ? "<" + id + ">" : Contents.text(part);
    }
    List<Field> fields = IdLayout.fields(composite.type);
    StringJoiner text =
        new StringJoiner(", ", (fields.isEmpty() ? "" : composite.type.getSimpleName()) + "[", "]");
    for (int index = 0; index < composite.parts.size(); index++) {
      text.add(
          (fields.isEmpty() ? "" : fields.get(index).getName() + "=")
              + text(composite.parts.get(index)));
    }
    return text.toString();
  }
}
