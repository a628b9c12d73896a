package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import hustings.model.network.Property;
import hustings.verify.api.Election;
import hustings.verify.simulate.Run;
import java.util.List;
import org.junit.jupiter.api.Test;

class RingElectionTest {
  private final Election election = Election.of(new RingElection());

  @Test
  void electsTheLargestIdOnEverySchedule() {
    election.on("ring:1..5").ids("all").assertHolds();
  }

  @Test
  void survivesReorderingAndADuplicate() {
    election.on("ring:3").ids("all").unorderedLinks().duplicates(1).assertHolds();
  }

  @Test
  void needsEveryMessage() {
    election.on("ring:3").losses(1).assertViolates(Property.COMPLETION);
  }

  @Test
  void costsWhatThePaperSaysAtWorst() {
    Run run = election.on("ring:100").ids("descending").assertRuns();
    assertEquals(List.of(100L), run.leaders());
    assertEquals(100 * 101 / 2 + 100, run.messages());
  }

  @Test
  void behavesAsTheReferenceDoes() {
    election.assertConformsTo("chang-roberts");
  }
}
