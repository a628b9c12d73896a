package hustings.model.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import org.junit.jupiter.api.Test;

class ContentsTest {
  /** Claims to equal everything. */
  record Careless(long id) {
    @Override
    public boolean equals(Object other) {
      return true;
    }

    @Override
    public int hashCode() {
      return 0;
    }

    @Override
    public String toString() {
      throw new UnsupportedOperationException();
    }
  }

  static class Base {
    final long id;

    Base(long id) {
      this.id = id;
    }
  }

  /** Claims to equal only itself. */
  static final class Plain extends Base {
    final String word = "a";

    Plain(long id) {
      super(id);
    }
  }

  record Box(Object held) {}

  private static final Plain PING = new Plain(0);
  private static final Plain PONG = new Plain(0);

  @Test
  void valuesAreEqualExactlyWhenTheyHoldTheSame() {
    List<LongFunction<Object>> kinds =
        List.of(
            Careless::new,
            Plain::new,
            id -> new Box(new Careless(id)),
            id -> List.of(new Careless(id)),
            id -> new ArrayDeque<>(List.of(new Plain(id))),
            id -> Set.of(new Plain(id), new Plain(7), new Plain(8)),
            id -> Map.of(new Plain(7), new Careless(id), new Plain(8), 0),
            id -> Optional.of(new Careless(id)),
            id -> Map.entry(1, new Careless(id)),
            id -> new long[][] {{id}},
            id -> BitSet.valueOf(new long[] {id}),
            id -> (LongSupplier) () -> id,
            BigInteger::valueOf,
            AtomicLong::new);
    for (LongFunction<Object> kind : kinds) {
      Contents one = new Contents(kind.apply(1));
      Contents same = new Contents(kind.apply(1));
      Contents other = new Contents(kind.apply(2));
      assertThat(one).isEqualTo(same).hasSameHashCodeAs(same).hasToString(same.toString());
      assertThat(one).isNotEqualTo(other).doesNotHaveSameHashCodeAs(other);
      assertThat(one.toString()).isNotEqualTo(other.toString());
    }
  }

  @Test
  void theOrderOfASetCountsWhereItIsTheSameInEveryRun() {
    Set<Long> up = new LinkedHashSet<>(List.of(1L, 2L));
    Set<Long> down = new LinkedHashSet<>(List.of(2L, 1L));
    assertThat(Contents.equal(up, down)).isFalse();
    assertThat(Contents.equal(Collections.unmodifiableSet(up), Collections.unmodifiableSet(down)))
        .isFalse();
    assertThat(Contents.equal(new HashSet<>(up), new HashSet<>(down))).isTrue();
    assertThat(Contents.equal(new HashSet<>(List.of(1L, 17L)), new HashSet<>(List.of(17L, 1L))))
        .isFalse();
    assertThat(Contents.equal(Set.of(1L, 17L), Set.of(17L, 1L))).isTrue();
  }

  @Test
  void twoConstantsStayApart() {
    assertThat(Contents.equal(PING, PONG)).isFalse();
    assertThat(Contents.equal(PING, new Plain(0))).isTrue();
  }

  /** Stored traces name a message on an unordered link by its place in the order of this text. */
  @Test
  void recordsPrintAsInTheJdkAndPlainClassesLikeThem() {
    Box box =
        new Box(List.of(OptionalLong.of(3), Optional.empty(), Map.of("k", 1.5), Thread.State.NEW));
    assertThat(Contents.text(box)).isEqualTo(box.toString());
    assertThat(Contents.text(new Plain(3))).isEqualTo("Plain[id=3, word=a]");
  }

  @Test
  void anUnorderedLinkIsSortedAndThinnedByContents() {
    Input.Receive one = new Input.Receive(0, new Careless(1));
    Input.Receive two = new Input.Receive(0, new Careless(2));
    Channel channel = Channel.OPEN.posted(two, false).posted(one, false);
    assertThat(channel).isEqualTo(Channel.OPEN.posted(one, false).posted(two, false));
    assertThat(channel.canDeliver(1, false)).isTrue();
  }

  @Test
  void whatCannotBeReadIsRefusedByItsField() {
    assertThatThrownBy(() -> Contents.hash(new Box(List.of(new Random(1)))))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the field Box.held holds a java.util.Random");
    List<Object> cycle = new ArrayList<>();
    cycle.add(new Box(cycle));
    assertThatThrownBy(() -> Contents.hash(cycle))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("the field Box.held holds a cycle");
  }
}
