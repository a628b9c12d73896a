package hustings.verify.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.network.Damage;
import hustings.model.network.Property;
import hustings.model.network.Starters;
import hustings.verify.simulate.Schedule;
import hustings.verify.suite.CheckOutcome;
import hustings.verify.suite.CheckOutcome.Status;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the API takes because it runs the command line's requests. */
class RequestsTest {
  private static final String HOLDS = "{'algorithm': 'lelann', 'ids': [1, 2]}";
  private static final String LOSES =
      "{'name': 'lossy', 'algorithm': 'lelann', 'ids': [1, 2], 'losses': 1";

  private final Election ring = Election.named("chang-roberts").on("ring:3").ids(1, 2, 3);

  @TempDir Path folder;

  private Path suite(String... checks) throws IOException {
    String text = "{'version': 1, 'checks': [" + String.join(",", checks) + "]}";
    return Files.writeString(folder.resolve("suite.json"), text.replace('\'', '"'));
  }

  @Test
  void aNetworkFileIsReadAndItsNodesGoByName() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("office.dot"), "graph { hall -- lab; lab -- \"caf\u00e9\" }");
    Election echo = Election.named("echo").ids(1, 2, 3);

    assertThat(echo.on(file).assertHolds().scope()).contains("office.dot");
    assertThat(
            echo.on(file.toString())
                .starters("cafe\u0301")
                .assertRuns()
                .configuration()
                .conditions()
                .starters())
        .isEqualTo(Starters.of(2));
    assertThatThrownBy(() -> echo.on(folder.resolve("none.dot")))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("no such file");
  }

  @Test
  void eachTriesEveryPlace() {
    assertThat(ring.starters("each").assertHolds().figure("configurations")).isEqualTo(3);
    ring.option("down", "each").assertViolates(Property.COMPLETION);
  }

  @Test
  void anyOptionGoesByItsName() {
    Election explored = ring.option("engine", "explore");

    assertThat(explored.option("no-reduce", true).assertHolds().figure("states"))
        .isGreaterThan(explored.assertHolds().figure("states"));
    assertThat(ring.option("ids", List.of(7, 9, 8)).assertRuns().leaders()).containsExactly(9L);
    assertThat(ring.option("schedule", "random").option("seed", 5).assertRuns().schedule())
        .isEqualTo(Schedule.random(5));
    assertThatThrownBy(() -> ring.option("loses", 1)).hasMessageContaining("Unknown option");
    assertThatThrownBy(() -> ring.option("losses", "some"))
        .hasMessageContaining("is not a whole number");
  }

  @Test
  void aFaultGivenAtItsDefaultStillLeavesOutTheOthers() {
    Election same = Election.named("chang-roberts").on("ring:2");

    assertThat(same.assertConformsTo("chang-roberts").scope()).contains("duplicate");
    for (Election narrowed :
        List.of(same.losses(0), same.option("links", "fifo"), same.damage(Damage.NONE))) {
      assertThat(narrowed.assertConformsTo("chang-roberts").scope()).doesNotContain("duplicate");
    }
  }

  @Test
  void anImpossibleNetworkIsBadInput() {
    assertThatThrownBy(() -> ring.on("graph:0"))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("at least one node");
    assertThatThrownBy(Election.named("manet").option("mobility", 0)::assertRuns)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("at least one node");
  }

  @Test
  void aSuiteIsHeldToItsExpectations() throws IOException {
    assertThat(
            Election.assertSuitePasses(
                suite(HOLDS, LOSES + ", 'expect': {'verdict': 'violated'}}")))
        .hasSize(2);

    Path failing = suite(HOLDS, LOSES + "}");
    assertThat(Election.runSuite(failing))
        .extracting(CheckOutcome::status)
        .containsExactly(Status.OK, Status.FAILED);
    assertThatThrownBy(() -> Election.assertSuitePasses(failing))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("lossy: failed", "is lost on its way");
  }

  @Test
  void aSuiteWithNoAnswerDoesNotPass() throws IOException {
    Path cut =
        suite("{'algorithm': 'lelann', 'ids': [1, 2], 'engine': 'explore', 'max-states': 1}");

    assertThatThrownBy(() -> Election.assertSuitePasses(cut))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("inconclusive");
  }
}
