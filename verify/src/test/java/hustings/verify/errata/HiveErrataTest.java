package hustings.verify.errata;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.topology.Coordinates;
import hustings.model.topology.HiveRings;
import hustings.model.topology.Lattice;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The slips in Al-Refai and Alraba'nah's geometry. */
class HiveErrataTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void theColourRuleGivesNoVerticalLinkThatBothEndsHave(int t) {
    UnaryOperator<Coordinates> byColour =
        at -> {
          boolean black = at.x() + at.y() + at.z() == 1;
          return new Coordinates(at.x(), at.y(), at.z(), at.v() + (black ? 1 : -1));
        };
    assertThat(new Lattice(Lattice.Shape.HIVE, t).nodes())
        .noneMatch(at -> byColour.apply(byColour.apply(at)).equals(at))
        .allMatch(at -> at.across(4).across(4).equals(at));
  }

  /** Along one side of a ring, two link numbers alternate. */
  @ParameterizedTest
  @ValueSource(ints = {3, 4, 8})
  void aRingTurnsInRowOneMinusT(int t) {
    HiveRings rings = new HiveRings(t);
    IntStream turningRows =
        IntStream.range(0, rings.length())
            .filter(
                index ->
                    rings.forwardLink(index)
                        != rings.forwardLink(Math.floorMod(index - 2, rings.length())))
            .map(index -> rings.node(1, index, 0).z());
    assertThat(turningRows).containsOnly(t, 1, 0, 1 - t);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theOuterGatherNodeIsAtOneMinusT(int t) {
    assertThat(new Lattice(Lattice.Shape.HIVE, t).contains(new Coordinates(t, t + 1, 1, 0)))
        .isFalse();
    assertThat(new HiveRings(t).gathers(new Coordinates(t, 1 - t, 1, 0))).isEqualTo(t);
  }
}
