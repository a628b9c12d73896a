package hustings.cli.programs;

import static hustings.cli.programs.Programs.ring;
import static hustings.cli.programs.Programs.write;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Cli;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code verify --programs}. */
class SubmissionsTest {
  private static final String SUITE =
      """
      {"version": 1, "checks": [
        {"name": "two", "topology": "ring:2", "winner": "max"},
        {"name": "three", "ids": [1, 2, 3]}]}
      """;

  @TempDir Path folder;

  @Test
  void eachSubmissionGetsARowAndEachViolationATrace() throws IOException {
    submit("a.sh", ring("correct"));
    submit("b.sh", ring("text"));
    submit("c.sh", "echo oops >&2; exit 9");
    submit("d.sh", ring("never-stands"));
    Path csv = folder.resolve("grades.csv");
    Path xml = folder.resolve("grades.xml");

    Cli cli = verify(suite(), "--csv", csv, "--junit-xml", xml, "--programs", glob("*.sh"));

    assertThat(cli.exit()).as(cli.toString()).isOne();
    assertThat(cli.out()).contains("1 of 4 programs passed");
    List<CSVRecord> rows = rows(Files.readString(csv));
    assertThat(Files.readAllLines(csv)).hasSize(5);
    assertThat(rows)
        .map(row -> String.join(" ", row.get("verdict"), row.get("ok"), row.get("property")))
        .containsExactly("passed 2 ", "violated 1 validity", "broken 0 ", "violated 0 completion");
    assertThat(rows.get(1).get("ids")).isEqualTo("9 10");
    assertThat(rows.get(2).get("detail")).contains("status 9", "oops");
    for (CSVRecord row : List.of(rows.get(1), rows.get(3))) {
      JsonNode replay = Cli.run("replay --json", row.get("trace")).json();
      assertThat(replay.get("detail").asText()).isEqualTo(row.get("detail"));
    }
    assertThat(xml).content().contains("tests=\"8\"", "b.sh: two");

    submit("b.sh", ring("correct"));
    assertThat(verify("--programs", glob("b.sh"), suite()).exit()).isZero();
    assertThat(Path.of(rows.get(1).get("trace"))).doesNotExist();
  }

  @Test
  void aFileNameIsNeverShellCode() throws IOException {
    List<String> names = List.of("$(exit 1) `x`.sh", "-v, \"q\".sh", "it's; exit 1 #.sh");
    names.forEach(name -> submit(name, ring("never-stands")));

    List<CSVRecord> rows = rows(verify("--csv", "--programs", glob("")).out());

    assertThat(rows)
        .map(row -> row.get("program"))
        .isEqualTo(names.stream().map(this::glob).toList());
    assertThat(rows).map(row -> row.get("property")).containsOnly("completion");
    assertThat(rows).map(row -> row.get("trace")).doesNotHaveDuplicates();
  }

  @Test
  void aSlowOrHungSubmissionDoesNotHoldUpTheRest() {
    submit("hung.sh", "sleep 100");
    submit("slow.sh", "while read line; do sleep 0.2; echo '{}'; done");

    JsonNode json =
        verify(suite(), "--json", "--timeout=0.1", "--reply-timeout=3", "--programs", glob("*"))
            .json();

    assertThat(json.get("programs").findValuesAsText("verdict"))
        .containsExactly("broken", "inconclusive");
  }

  @Test
  void aSubmissionThatDoesNotFitIsARowButABadSuiteIsAnError() {
    submit("a.sh", Programs.python("census.py", "remembers"));
    submit("b.sh", ring("correct"));
    Path suite =
        write(folder.resolve("s.json"), "{\"version\":1,\"checks\":[{\"topology\":\"ring:2\"}]}");

    assertThat(verify(suite, "--programs", glob("*")).out())
        .contains("needs a complete graph", "1 of 2");
    assertThat(verify("--like", "nobody", "--programs", glob("*")).exit()).isEqualTo(2);
    assertThat(verify("--programs", glob("*.none")).err()).contains("no file matches");
    assertThat(verify("--programs", glob("[")).exit()).isEqualTo(2);
  }

  @Test
  void globsReachIntoFoldersAndLeaveOutHelpers() {
    List.of("top.py", "ann/node.py", "ann/hustings.py", "ann/.hidden.py", "bo/deep/node.py")
        .forEach(name -> submit(name, ""));

    assertThat(Submission.matching(glob("*/*.py")))
        .containsExactly(new Submission(Path.of(glob("ann/node.py"))));
    assertThat(Submission.matching(glob("**/*.py"))).hasSize(3);
    assertThat(new Submission(Path.of("-x.py")).command(null)).isEqualTo("python3 './-x.py'");
    assertThat(new Submission(Path.of("a.out")).command(null)).isEqualTo("'./a.out'");
    assertThat(new Submission(Path.of("a.py")).command("pypy")).isEqualTo("pypy './a.py'");
  }

  private Cli verify(Object... arguments) {
    return Cli.run("verify --traces " + folder.resolve("traces"), arguments);
  }

  private Path suite() {
    return write(folder.resolve("suite.json"), SUITE);
  }

  private void submit(String name, String script) {
    write(Path.of(glob(name)), script + "\n");
  }

  private String glob(String pattern) {
    return folder.resolve("work") + "/" + pattern;
  }

  private static List<CSVRecord> rows(String csv) throws IOException {
    return CSVFormat.DEFAULT.builder().setHeader().get().parse(new StringReader(csv)).getRecords();
  }
}
