package hustings.cli.run;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScenarioTest {
  @TempDir Path folder;

  private Cli run(String line, String changes, Object... more) throws IOException {
    String text = "{'version': 1, 'changes': [" + changes + "]}";
    Path file = Files.writeString(folder.resolve("scenario.json"), text.replace('\'', '"'));
    return Cli.run(
        "run " + line + " --json --scenario",
        Stream.concat(Stream.of(file), Stream.of(more)).toArray());
  }

  @Test
  void theStoredSampleOfVersionOneOpens() {
    Path sample = Cli.ROOT.resolve("src/test/resources/scenarios/version-1.json");
    JsonNode json =
        Cli.run("run manet --topology path:5 --ids 1,2,9,4,5 --json --scenario", sample).json();
    assertThat(json.get("leaders")).hasToString("[5,4]");
    assertThat(json.get("faults").asInt()).isEqualTo(7);
    assertThat(json.get("steps").asInt()).isEqualTo(44);
  }

  @Test
  void aDepartedLeaderBreaksOnlyThePublishedElection() throws IOException {
    String leave = "{'step': 1, 'type': 'leave', 'node': 2}";
    JsonNode published = run("manet-published --topology path:3 --ids 2,1,3", leave).json();
    assertThat(published.get("property").asText()).isEqualTo("validity");
    assertThat(run("manet --topology path:3 --ids 2,1,3", leave).json().get("leaders"))
        .hasToString("[2]");
  }

  @Test
  void seededDuplicatesLeaveTheScriptItsChanges() throws IOException {
    String late = "{'step': 500, 'type': 'leave', 'node': 2}";
    JsonNode json = run("manet --topology path:3 --ids 2,1,3 --duplicates 1", late).json();
    assertThat(json.get("faults").asInt()).isEqualTo(2);
    assertThat(json.get("steps").asInt()).isEqualTo(503);
  }

  @Test
  void nodesMayBeNamedAndANumberThatIsAlsoANameIsRefused() throws IOException {
    Path network = Files.writeString(folder.resolve("net.edges"), "1 2\n2 Zürich\n");
    String line = "manet --ids 7,8,9";
    assertThat(
            run(line, "{'step': 9, 'type': 'crash', 'node': 'Zu\u0308rich'}", "--topology", network)
                .json()
                .get("leaders"))
        .hasToString("[8]");
    assertThat(run(line, "{'step': 9, 'type': 'crash', 'node': 2}", "--topology", network).err())
        .contains("also the name of another node");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          manet --topology path:3 | {'type': 'leave', 'node': 0}                        | "step" is missing
          manet --topology path:3 | {'step': -1, 'type': 'leave', 'node': 0}            | negative
          manet --topology path:3 | {'step': 1, 'type': 'vanish', 'node': 0}            | one of [link-down
          manet --topology path:3 | {'step': 1, 'type': 'leave', 'node': 3}             | has no node 3
          manet --topology path:3 | {'step': 1, 'type': 'leave', 'node': 'x'}           | no node named "x"
          manet --topology path:3 | {'step': 1, 'type': 'leave', 'node': 0, 'at': 1}    | "at" is not one of
          manet --topology path:3 | {'step': 1, 'type': 'link-down', 'nodes': [0]}      | two ends
          manet --topology path:3 | {'step': 1, 'type': 'link-down', 'nodes': [0, 2]}   | no link between
          manet --topology path:3 | {'step': 1, 'type': 'link-up', 'nodes': [0, 1]}     | already up
          manet --topology path:3 | {'step': 1, 'type': 'recover', 'node': 0}           | has not crashed
          manet --topology path:3 | {'step': 0, 'type': 'start', 'node': 0}, {'step': 1, 'type': 'start', 'node': 0} | change 2: it cannot happen at step 1, because the node has started
          manet --topology path:3 | {'step': 2, 'type': 'link-down', 'link': 1}, {'step': 1, 'type': 'link-down', 'nodes': [2, 1]} | change 1: it cannot happen at step 2, because the link is already down
          manet --topology path:3 | {'step': 1, 'type': 'leave', 'node': 0}, {'step': 2, 'type': 'crash', 'node': 0} | already gone
          manet --topology path:3 | {'step': 1, 'type': 'leave', 'node': 0}, {'step': 2, 'type': 'join', 'node': 2, 'at': 0} | joins at is gone
          manet --topology path:3 | {'step': 1, 'type': 'join', 'node': 0, 'at': 1, 'link': 0} | change 1: "link" is not one of
          manet --topology path:3 | {'step': 1, 'type': 'link-up', 'link': 0, 'node': 0} | "node" is not one of
          manet --topology path:3 | {'step': 1, 'type': 'link-down', 'link': 2}         | has no link 2
          manet --topology ring:2 | {'step': 1, 'type': 'link-down', 'nodes': [0, 1]}   | share links
          lelann                  | {'step': 1, 'type': 'link-up', 'nodes': [0, 2]}     | no new link
          """)
  void aWrongChangeIsRefusedWithItsCause(String line, String change, String cause)
      throws IOException {
    Cli cli = run(line, change);
    assertThat(cli.exit()).isEqualTo(2);
    assertThat(cli.err()).contains(cause).hasLineCount(1);
  }
}
