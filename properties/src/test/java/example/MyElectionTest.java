package example;

import hustings.model.algorithms.ChangRoberts;
import hustings.properties.ElectionProperties;
import hustings.properties.Trial;
import hustings.properties.Trials;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class MyElectionTest {
  @Property(tries = 100, seed = "1")
  void electsOneLeader(@ForAll("trials") Trial trial) {
    ElectionProperties.assertHold(trial);
  }

  @Provide
  Arbitrary<Trial> trials() {
    return Trials.of(new ChangRoberts()).maxNodes(50);
  }
}
