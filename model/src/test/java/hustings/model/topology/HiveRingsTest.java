package hustings.model.topology;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class HiveRingsTest {
  static IntStream sizes() {
    return IntStream.rangeClosed(1, 8);
  }

  @Test
  void ringOneOfSizeTwo() {
    assertThat(
            ring(new HiveRings(2), 1).stream()
                .map(at -> at.x() + "," + at.y() + "," + at.z())
                .collect(joining(" ")))
        .isEqualTo(
            "1,0,1 1,0,0 1,1,0 1,1,-1 1,2,-1 0,2,-1 0,2,0"
                + " -1,2,0 -1,2,1 -1,1,1 -1,1,2 -1,0,2 0,0,2 0,0,1");
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void aRingIsTheBorderOfItsRhombus(int t) {
    HiveRings rings = new HiveRings(t);
    for (int r = 1; r <= t; r++) {
      Set<Coordinates> border = new HashSet<>();
      for (Coordinates at : layer(t)) {
        int x = at.x();
        int y = at.y();
        boolean inside = r - t <= x && x <= r && 1 - r <= y && y <= t + 1 - r;
        if (inside && (x == r - t || x == r || y == 1 - r || y == t + 1 - r)) {
          border.add(at);
        } else {
          assertThat(rings.index(r, at)).isEqualTo(HiveRings.NONE);
        }
      }
      assertThat(ring(rings, r)).hasSize(8 * t - 2).containsExactlyInAnyOrderElementsOf(border);
    }
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void linksLeadRoundEachRingBothWays(int t) {
    HiveRings rings = new HiveRings(t);
    for (int r = 1; r <= t; r++) {
      List<Coordinates> ring = ring(rings, r);
      for (int index = 0; index < ring.size(); index++) {
        int next = (index + 1) % ring.size();
        assertThat(rings.index(r, ring.get(index))).isEqualTo(index);
        assertThat(ring.get(index).across(rings.forwardLink(index))).isEqualTo(ring.get(next));
        assertThat(ring.get(next).across(rings.backwardLink(next))).isEqualTo(ring.get(index));
      }
      assertThat(ring.get(0)).isEqualTo(new Coordinates(r, 1 - r, 1, 0));
      assertThat(rings.forwardLink(0)).isEqualTo(3);
    }
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void aNodeLiesOnOneOrTwoRingsAndBelongsToTheLower(int t) {
    HiveRings rings = new HiveRings(t);
    for (Coordinates at : layer(t)) {
      List<Integer> on =
          IntStream.rangeClosed(1, t).filter(r -> ring(rings, r).contains(at)).boxed().toList();
      assertThat(on).hasSizeBetween(1, 2);
      int home = on.get(0);
      assertThat(rings.home(at)).isEqualTo(home);
      assertThat(rings.gathers(at)).isEqualTo(rings.index(home, at) == 0 ? home : HiveRings.NONE);
    }
  }

  @ParameterizedTest
  @MethodSource("sizes")
  void aSpanIsTheTargetsAndTheNodesBetweenThem(int t) {
    HiveRings rings = new HiveRings(t);
    List<Coordinates> layer = layer(t);
    for (int index = 0; index < rings.length(); index++) {
      int wave = index;
      List<Coordinates> targets =
          IntStream.rangeClosed(1, t).mapToObj(r -> rings.node(r, wave, 0)).toList();
      Set<Coordinates> span = new HashSet<>(targets);
      for (int r = 1; r < t; r++) {
        Set<Coordinates> common = neighbours(targets.get(r - 1));
        common.retainAll(neighbours(targets.get(r)));
        span.addAll(common);
      }
      assertThat(layer.stream().filter(at -> rings.inSpan(wave, at)))
          .hasSize(2 * t - 1)
          .containsExactlyInAnyOrderElementsOf(span);
      assertThat(layer.stream().filter(at -> rings.targetRing(wave, at) != HiveRings.NONE))
          .containsExactlyInAnyOrderElementsOf(targets)
          .allMatch(at -> rings.targetRing(wave, at) == targets.indexOf(at) + 1);
    }
  }

  private static Set<Coordinates> neighbours(Coordinates at) {
    return new HashSet<>(List.of(at.across(1), at.across(2), at.across(3)));
  }

  private static List<Coordinates> layer(int t) {
    return new Lattice(Lattice.Shape.HONEYCOMB, t).nodes();
  }

  private static List<Coordinates> ring(HiveRings rings, int ring) {
    return IntStream.range(0, rings.length()).mapToObj(i -> rings.node(ring, i, 0)).toList();
  }
}
