package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.jpf.Cases.assertHolds;
import static hustings.verify.jpf.Cases.ring;
import static hustings.verify.jpf.Cases.underJpf;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Spec;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** What an algorithm holds must be the same inside JPF. If it is not, the states differ. */
class CopierTest {
  record Holding(Object value, OptionalLong leader) implements NodeState {}

  record Numbers(double wide, float narrow, char letter, short small, boolean flag) {}

  static final class Plain {
    final long id;

    Plain(long id) {
      this.id = id;
    }
  }

  /** Alone on its ring, it elects itself and shows what it holds. */
  record Holder(Object value, SortedSet<Long> set, SortedMap<Long, String> map)
      implements Algorithm<Holding, String> {
    @Override
    public Spec spec() {
      return Spec.of("holder", Networks.RING).build();
    }

    @Override
    public Holding initial(Node self) {
      return new Holding(value, OptionalLong.empty());
    }

    @Override
    public Holding start(Node self, Holding state, Outbox<String> out) {
      return new Holding(List.of(set.first(), map.lastKey(), map), OptionalLong.of(self.id()));
    }

    @Override
    public Holding receive(Node self, Holding state, int port, String message, Outbox<String> out) {
      return state;
    }
  }

  @Test
  void everyKindOfValueArrivesUnchanged() {
    List<Object> values =
        List.of(
            new Numbers(0.5, -1.5f, 'é', (short) -2, true),
            List.of(2.5, 'x', (byte) 3, 1L << 40),
            List.of(
                OptionalInt.of(3), OptionalInt.empty(), OptionalLong.of(4), OptionalLong.empty()),
            List.of(Optional.of("a"), Optional.empty()),
            Set.of(Set.of(1), Set.of("a")),
            Map.of("a", 1, 2, "b"),
            new LinkedHashSet<>(List.of(2, 1)),
            new HashSet<>(List.of(17L, 1L)),
            new Plain(3),
            new long[][] {{1, 2}, {}});
    Holder holder =
        new Holder(values, new TreeSet<>(Set.of(9L, 4L)), new TreeMap<>(Map.of(1L, "a", 2L, "b")));
    assertHolds(underJpf(ring(holder, DEFAULT, 1)));
  }
}
