package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Rules;
import hustings.model.network.Snapshot;
import hustings.model.topology.Topologies;
import hustings.verify.jpf.driver.FingerprintedExecution;
import hustings.verify.jpf.driver.Fingerprints;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** JPF tells states apart by these numbers alone. Nothing here runs it. */
class FingerprintsTest {
  @Test
  void valuesThatOftenHashAlikeHaveTheirOwnFingerprints() {
    List<Object> values =
        List.of(
            "Aa",
            "BB",
            List.of(0, 31),
            List.of(1, 0),
            List.of(0, 1),
            List.of(0),
            Set.of(1, 4),
            Set.of(2, 3),
            OptionalLong.of(0),
            OptionalLong.empty(),
            OptionalInt.of(5),
            OptionalInt.of(6),
            Map.of(1, 2),
            Map.of(2, 1),
            new ArrayDeque<>(List.of(7)),
            new ArrayDeque<>(List.of(8)),
            new int[] {7, 8},
            new int[] {8, 7});

    assertThat(values.stream().map(Fingerprints::of)).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(strings = {"manet", "manet-published", "bully"})
  void twoStatesHaveOneFingerprintOnlyIfTheyAreEqualHoweverTheyWereReached(String name) {
    Conditions faults =
        DEFAULT.with(
            Budget.of(Fault.LOSS, 1)
                .with(Fault.DUPLICATE, 1)
                .with(Fault.CRASH, 1)
                .with(Fault.RECOVERY, 1));
    Configuration pair = Cases.descending(Algorithms.named(name), Topologies.complete(2), faults);
    Map<Snapshot, Long> prints = new HashMap<>();
    Random random = new Random(1);
    for (int run = 0; run < 300; run++) {
      FingerprintedExecution execution = new FingerprintedExecution(pair);
      for (int step = 0; step < 12 && !Rules.events(execution.world()).isEmpty(); step++) {
        List<Event> events = Rules.events(execution.world());
        execution.take(events.get(random.nextInt(events.size())), 1);
        long print = execution.fingerprint();
        assertThat(prints.computeIfAbsent(execution.world().snapshot(), unused -> print))
            .isEqualTo(print);
      }
    }
    assertThat(prints.values()).hasSizeGreaterThan(200).doesNotHaveDuplicates();
  }
}
