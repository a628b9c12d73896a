package hustings.verify;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A scope that left a condition out would claim more than was checked. */
class ScopesTest {
  @Test
  void namesEveryKindOfDamage() {
    Damage damage = new Damage(List.of(0), List.of(1), List.of(2), List.of(3, 4));
    Configuration hive =
        new Configuration(
            Algorithms.named("hive"),
            Topologies.hive(1),
            new long[] {1, 2, 3, 4, 5, 6},
            Conditions.DEFAULT.with(damage));
    assertThat(Scopes.describe(hive))
        .isEqualTo(
            "hive on hive:1; ids 1,2,3,4,5,6; any starters; fifo links; no faults; failed leader at"
                + " node 0; already crashed: node 1; absent at first: node 2; already down: link 3,4");
  }

  @Test
  void countsWhatIsTooLongToList() {
    assertThat(Scopes.ids(LongStream.range(0, 16).toArray())).endsWith(",15");
    assertThat(Scopes.ids(LongStream.range(0, 17).toArray())).isEqualTo("one order of 17 ids");
    assertThat(Scopes.listed(Starters.of(IntStream.range(0, 16).boxed().toList()))).endsWith(",15");
    assertThat(Scopes.listed(Starters.of(IntStream.range(0, 17).boxed().toList())))
        .isEqualTo("17 starters");
  }
}
