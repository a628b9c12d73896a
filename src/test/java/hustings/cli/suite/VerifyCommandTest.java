package hustings.cli.suite;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class VerifyCommandTest {
  private static final String HOLDS = "{'algorithm': 'lelann', 'ids': [1, 2]}";
  private static final String UNDER_JPF = "{'algorithm': 'lelann', 'ids': [1, 2], 'engine': 'jpf'}";

  @TempDir Path folder;

  private Path suite(String... checks) throws IOException {
    String text = "{'version': 1, 'checks': [" + String.join(",", checks) + "]}";
    return Files.writeString(folder.resolve("suite.json"), text.replace('\'', '"'));
  }

  /** JPF's own tests run it; here the built-in suite shows those checks as skipped. */
  @Test
  void theBuiltInSuitePasses() {
    Cli verify = Cli.run("verify --json --jpf-home", folder);
    JsonNode json = verify.json();
    assertThat(verify.exit()).as(verify.err()).isZero();
    assertThat(json.get("ok").asInt()).isGreaterThan(30);
    assertThat(json.get("skipped").asInt()).isPositive();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'algorithm': 'lelann', 'ids': [1, 2], 'links': 'unordered'} | 1 | validity is violated",
        "{'algorithm': 'lelann', 'ids': [1, 2], 'expect': {'verdict': 'violated'}} | 1 | verdict: expected",
        "{'algorithm': 'lelann', 'ids': [1, 2], 'no-reduce': false, 'expect': {'states': 1}} | 1 | states: expected 1, got",
        "{'algorithm': 'lelann', 'ids': [1, 2], 'expect': {'state': 1}} | 1 | state: expected 1, got nothing",
        "{'algorithm': 'lelann', 'ids': [1, 2], 'no-reduce': true, 'max-states': 5} | 3 | --max-states",
        "{'algorithm': 'lelann', 'command': 'run', 'expect': {'messages': {'total': 19}}} | 1 | messages.total: expected 19, got 20",
        "{'algorithm': 'lelann', 'command': 'run', 'expect': {'messages': {'total': 20}}} | 0 | 2 as expected"
      })
  void eachCheckIsHeldToItsExpectation(String check, int exit, String says) throws IOException {
    Cli verify = Cli.run("verify", suite(HOLDS, check));
    assertThat(verify.exit()).isEqualTo(exit);
    assertThat(verify.out()).contains(says);
  }

  @Test
  void aMissingJpfIsSkippedUnlessItIsRequiredOrAllThereIs() throws IOException {
    Cli skipped = Cli.run("verify --jpf-home", folder, suite(HOLDS, UNDER_JPF));
    assertThat(skipped.exit()).isZero();
    assertThat(skipped.out()).contains("1 as expected, 0 not, 1 skipped");
    assertThat(Cli.run("verify --require-jpf --jpf-home", folder, suite(HOLDS, UNDER_JPF)).exit())
        .isEqualTo(3);
    assertThat(Cli.run("verify --jpf-home", folder, suite(UNDER_JPF)).exit()).isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "{'algorithm': 'lelann', 'topolgy': 'ring:3'} | check 2: Unknown option: '--topolgy",
        "{'algorithm': 'lelann', 'losses': 'some'} | check 2: Invalid value",
        "{'algorithm': 'lelann', 'expect': 'holds'} | must be an object",
        "{'algorithm': 'lelann', 'ids': null} | cannot be used",
        "{'algorithm': 'lelann', 'command': 'verify'} | must be one of",
        "{'algorithm': 'lelann', 'ids': 1, 'ids': 2} | is given twice",
        "{'name': 'typo', 'algorithm': 'leland'} | check 'typo': unknown algorithm"
      })
  void aSlipInASuiteIsNamed(String check, String cause) throws IOException {
    Cli verify = Cli.run("verify", suite(HOLDS, check));
    assertThat(verify.exit()).isEqualTo(2);
    assertThat(verify.err()).hasLineCount(1).contains(cause);
  }

  @Test
  void theReportIsXmlWhateverTheNames() throws Exception {
    Path xml = folder.resolve("report.xml");
    String failing = "{'name': '../<a> & \\u0001', 'algorithm': 'chang-roberts', 'losses': 1}";
    Cli.run(
        "verify --jpf-home",
        folder,
        suite(HOLDS, failing, UNDER_JPF),
        "--junit-xml",
        xml,
        "--traces",
        folder.resolve("traces"));
    Element report =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(xml.toFile())
            .getDocumentElement();
    assertThat(
            new String[] {
              report.getAttribute("tests"),
              report.getAttribute("failures"),
              report.getAttribute("skipped")
            })
        .containsExactly("3", "1", "1");
    Element failure = (Element) report.getElementsByTagName("failure").item(0);
    assertThat(failure.getTextContent()).contains("is lost on its way");
    assertThat(((Element) failure.getParentNode()).getAttribute("name"))
        .isEqualTo("../<a> & \\u0001");
    assertThat(folder.resolve("traces").toFile().list()).containsExactly("2--a-.trace.json");
  }

  @Test
  void storedSuitesAndResultsOfVersion1StillOpen() {
    Path samples = Cli.ROOT.resolve("src/test/resources/formats");
    assertThat(Cli.run("verify", samples.resolve("suite-1.json")).out())
        .contains("3 as expected, 0 not");
    JsonNode merged = Cli.run("merge --json", samples.resolve("results-1.jsonl")).json();
    assertThat(merged.get("property").asText()).isEqualTo("agreement");
    assertThat(merged.get("configurations").asInt()).isGreaterThan(1);
  }
}
