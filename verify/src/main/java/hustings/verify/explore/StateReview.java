package hustings.verify.explore;

import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.network.Referee;
import hustings.model.network.Violation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts one thread's states to the {@link Referee}, where it could find something. */
final class StateReview {
  private static final int MOST_REMEMBERED = 1 << 18;

  /** The {@code sometimes} properties that no state so far has had. */
  final List<Property> unwitnessed;

  private final Tables tables;
  private final @Nullable Representatives representatives;
  private final boolean judgesLeaders;
  private final boolean judgesEveryState;

  /** All that a property can read of each busy state that has passed. */
  private final Set<Visible> passed = new HashSet<>();

  @SuppressWarnings("ArrayRecordComponent") // It has its own equals.
  private record Visible(int[] parts, int hash) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Visible visible && Arrays.equals(parts, visible.parts);
    }

    @Override
    public int hashCode() {
      return hash;
    }
  }

  StateReview(Tables tables, @Nullable Representatives representatives) {
    this.tables = tables;
    this.representatives = representatives;
    JudgedProperties properties = tables.configuration.properties();
    judgesLeaders = properties.anyAlways(Property.Reads.LEADERS);
    judgesEveryState = properties.anyAlways(Property.Reads.STATES);
    unwitnessed = new ArrayList<>(properties.declared(Property.Kind.SOMETIMES));
  }

  /**
   * What is wrong with a state, or with one that it stands for.
   *
   * @param quiet no message must arrive and no timer runs
   * @param doubtful some leader is not known to be right
   */
  @Nullable FoundViolation judge(int name, Unpacked state, boolean quiet, boolean doubtful) {
    // An algorithm's own properties, and its own rules for an ending, may tell the nodes apart.
    boolean everyImage = quiet || judgesEveryState || !unwitnessed.isEmpty();
    if (!everyImage && !(doubtful && judgesLeaders) && state.globals.value.secondLeader() < 0) {
      return null;
    }
    Visible visible = quiet ? null : visible(state);
    if (passed.contains(visible)) {
      return null;
    }
    FoundViolation found = judge(name, state.cells(), everyImage);
    if (found == null && visible != null) {
      if (passed.size() == MOST_REMEMBERED) {
        passed.clear();
      }
      passed.add(visible);
    }
    return found;
  }

  /** No property reads a timer or a message, but only which links work. */
  private Visible visible(Unpacked state) {
    int[] parts = new int[tables.nodes + 2 + tables.ends / Integer.SIZE];
    for (int node = 0; node < tables.nodes; node++) {
      parts[node] = tables.untimed(state.actors[node]);
    }
    parts[tables.nodes] = state.globals.id;
    for (int end = 0; end < tables.ends; end++) {
      parts[tables.nodes + 1 + end / Integer.SIZE] |= (state.channels[end].open ? 0 : 1) << end;
    }
    long hash = 0;
    for (int part : parts) {
      hash = Cell.mix(Long.hashCode(hash), part);
    }
    return new Visible(parts, Long.hashCode(hash));
  }

  private @Nullable FoundViolation judge(int name, Cell<?>[] cells, boolean everyImage) {
    FoundViolation found = review(name, cells, Automorphisms.IDENTITY);
    if (everyImage && representatives != null && representatives.hasImages(cells)) {
      for (int each = 1; each < representatives.group.size && found == null; each++) {
        found = review(name, representatives.images.of(cells, each), each);
      }
    }
    return found;
  }

  private @Nullable FoundViolation review(int name, Cell<?>[] cells, int permutation) {
    Referee referee = new Referee(tables.world(cells));
    Violation violation = referee.review();
    if (violation != null) {
      return new FoundViolation(name, permutation, null, violation);
    }
    unwitnessed.removeIf(referee::witnesses);
    return null;
  }
}
