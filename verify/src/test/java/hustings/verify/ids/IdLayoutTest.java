package hustings.verify.ids;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.network.Contents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class IdLayoutTest {
  private static final IdLayout LAYOUT = new IdLayout(Set.of(), false);

  private record Holder(Object part) {}

  static final class Box {
    final Long id;

    Box(Long id) {
      this.id = id;
    }
  }

  private static AbstractValue of(Object value) {
    return new AbstractValue(LAYOUT.takeApart(value, id -> IdClass.LOSER), null, false);
  }

  private static List<Object> unchangeable(long one, long other) {
    return List.of(
        new Holder(List.of(one, other)),
        List.of(Optional.of(one), OptionalLong.of(other)),
        List.of(
            one,
            other,
            new Holder(List.of("text", -1L, Optional.of(1), OptionalLong.empty(), TimeUnit.DAYS))));
  }

  private static List<Object> changeable(long one, long other) {
    return List.of(
        new Holder(new ArrayList<>(List.of(one, other))),
        new Holder(new Long[] {one, other}),
        List.of(new Box(one), other),
        List.of(one, other, new Holder(new ArrayList<>(List.of(1)))),
        List.of(one, other, Optional.of(new int[1])),
        List.of(one, other, List.of(new Box(-1L))));
  }

  @Test
  void aCopyHasOtherIdsAndNothingElseChanged() {
    for (Function<Long, List<Object>> values :
        List.<Function<Long, List<Object>>>of(
            id -> unchangeable(id, id + 1), id -> changeable(id, id + 1))) {
      assertThat(
              values.apply(0L).stream()
                  .map(
                      value ->
                          new Contents(IdLayout.build(of(value).tree, List.of(7L, 8L).iterator()))))
          .containsExactlyElementsOf(values.apply(7L).stream().map(Contents::new).toList());
    }
  }

  /** A handler is called twice on whatever it could change in place. */
  @Test
  void onlyRecordsAndUnchangeableListsAreImmutable() {
    assertThat(unchangeable(1, 2)).allMatch(value -> of(value).isImmutable());
    assertThat(changeable(1, 2)).noneMatch(value -> of(value).isImmutable());
  }

  @Test
  void valuesWithOneHashAreToldApart() {
    List<AbstractValue> values = new ArrayList<>();
    Map<Integer, AbstractValue> byHash = new HashMap<>();
    for (int part = 0; values.isEmpty(); part++) {
      AbstractValue value = of(List.of(1L, new Holder(List.of(1L, part))));
      AbstractValue known = byHash.put(value.hashCode(), value);
      values =
          known == null
              ? values
              : List.of(known, value, of(List.of(2L, new Holder(List.of(3L, part)))));
    }
    assertThat(values.get(1)).isNotEqualTo(values.get(0)).isEqualTo(values.get(2));
  }

  @Test
  void aSetCannotBeCopied() {
    assertThatThrownBy(() -> of(new Holder(Set.of(1L))))
        .hasMessageContaining("cannot be copied with other ids");
  }
}
