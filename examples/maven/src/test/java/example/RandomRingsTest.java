package example;

import hustings.properties.ElectionProperties;
import hustings.properties.Trial;
import hustings.properties.Trials;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RandomRingsTest {
  @Property(tries = 200, seed = "1")
  void electsOnRingsTooLargeToCheck(@ForAll("trials") Trial trial) {
    ElectionProperties.assertHold(trial);
  }

  @Provide
  Arbitrary<Trial> trials() {
    return Trials.of(new RingElection()).maxNodes(100);
  }
}
