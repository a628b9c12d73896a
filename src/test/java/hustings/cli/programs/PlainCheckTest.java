package hustings.cli.programs;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.cli.Cli;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Elections as a new user would write them, checked with few options or none. */
class PlainCheckTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Boxed.java             |                                  | violated
          Zero.java              |                                  | violated
          Equals.java            |                                  | violated
          NullHash.java          |                                  | holds
          echo_leaf.py           |                                  | violated
          echo_leaf.py alone     |                                  | violated
          echo_leaf.py alone leaf |                                 | holds
          rank_ring.py           | --topology ring:1..5 --ids ranks | holds
          """)
  void theVerdictIsRight(String election, String options, String verdict) {
    String line = ("check --json " + Objects.requireNonNullElse(options, "")).strip();
    Path cases = Programs.resource("cases");
    Cli check =
        election.endsWith(".java")
            ? Cli.run(line, cases.resolve(election))
            : Programs.run(
                line,
                "PYTHONPATH=%s python3 -B %s/%s"
                    .formatted(
                        Programs.quoted(Cli.ROOT.resolve("adapters")),
                        Programs.quoted(cases),
                        election));
    assertThat(check.json().get("verdict").asText()).as("%s", check).isEqualTo(verdict);
  }
}
