package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilesAndOutputTest {
  /** Sends its argument as it stands, and elects itself only if that very text comes back. */
  private static final String ECHO =
      """
      import sys
      sent = open(sys.argv[1]).read()
      for line in sys.stdin:
          if '"start"' in line:
              print('{"send":[{"port":0,"message":%s}]}' % sent, flush=True)
          else:
              print('{"leader":7}' if sent in line else '{}', flush=True)
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  /** An @ stands for the folder, and a + for a space within a word. */
  private Cli run(String line) {
    String[] words = line.split(" ", 2);
    return Cli.run(
        words[0],
        Stream.of(words[1].split(" ", -1))
            .map(word -> word.replace('+', ' ').replace("@", folder + "/"))
            .toArray());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "check @Mine.java --trace @Mine.java",
        "check lelann --trace @helper.py",
        "check --program run+@input --trace @input",
        "run lelann --topology @net.csv --trace @link",
        "run lelann --scenario @input --trace @./input",
        "replay @input --html @input",
        "replay @input --mermaid @input",
        "compare --topology @net.csv --csv @net.csv",
        "verify @suite.json --junit-xml @suite.json",
        "verify @suite.json --junit-xml @net.csv",
        "verify --programs @inp* --csv @input",
        "vectors @Mine.java -o @Mine.java"
      })
  void neverWritesOverAnInput(String line) throws IOException {
    String suite = "{\"version\":1,\"checks\":[{\"algorithm\":\"echo\",\"topology\":\"%s\"}]}";
    Map<String, String> files =
        Map.of(
            "Mine.java",
            "class",
            "helper.py",
            "def",
            "input",
            "{}",
            "net.csv",
            "0,1\n1,2\n2,0\n",
            "suite.json",
            suite.formatted(folder.resolve("net.csv")));
    for (Map.Entry<String, String> file : files.entrySet()) {
      write(file.getKey(), file.getValue());
    }
    Files.createSymbolicLink(folder.resolve("link"), folder.resolve("net.csv"));
    Cli refused = run(line);
    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).contains("may not replace");
    files.forEach((name, text) -> assertThat(folder.resolve(name)).hasContent(text));
  }

  @Test
  void twoOutputsNeedTwoFiles() {
    assertThat(run("check lelann --results @out --trace @out").err())
        .contains("--results and --trace both name");
    assertThat(run("run lelann --trace @out").exit()).isZero();
    assertThat(run("run lelann --trace @out").exit()).isZero();
  }

  @Test
  void anAnswerThatCannotBePrintedIsNoSuccess() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    StringWriter err = new StringWriter();
    assertThat(Main.run(closed, new PrintWriter(err), "topology", "ring:3")).isEqualTo(2);
    assertThat(err.toString()).contains("cannot write to stdout");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"a":[1 | it ends too early
          {"a":1,} | unexpected }; remove the comma
          {"a":1} {} | more follows
          {"a":1,"a":2} | the key 'a' is given twice
          {"a":NaN} | JSON has no NaN
          {"a":True} | unexpected True
          {'a':1} | needs plain double quotes
          {a:1} | a key needs double quotes
          {"a":1 "b":2} | a comma is missing (column 8)
          {"a":1 // one | JSON has no comments
          {"a":"C:\\Users"} | backslash in a string must be doubled
          {"a":01} | a number is not written
          {"a":[1} | unexpected }
          """)
  void wordsBadJsonWithoutTheParsersNames(String text, String words) throws IOException {
    write("bad.json", text);
    assertThat(run("verify @bad.json").err())
        .contains("line 1", words)
        .doesNotContain("`", "Source");
  }

  @Test
  void wordsBadArgumentsWithoutJavasTypes() {
    assertThat(run("run --seed x").err()).contains("'x' is not a whole number");
    assertThat(run("adapter cobol").err()).contains("Invalid value for LANGUAGE");
  }

  @Test
  void aRefusedResultsFileSaysWhatDiffers() throws IOException {
    String check = "check echo --ids ascending --topology @net.dot --results @results";
    write("net.dot", "graph { 0 -- 1 -- 2 }");
    assertThat(run(check + " --engine explore").exit()).isZero();
    assertThat(run(check + " --engine explore --no-reduce").err())
        .contains("it has explore for the engine, not explore unreduced");
    assertThat(run(check + " --engine explore --starters all").err())
        .containsPattern("it is for '[^',]*start[^',]*', not '[^',]*'");
    write("net.dot", "graph { 1 -- 0 -- 2 }");
    assertThat(run(check + " --engine explore").err()).contains("it differs in the topology;");
  }

  @Test
  void aMessageArrivesAsItWasSentAndItsTraceReplays() throws IOException {
    write("echo.py", ECHO);
    String numbers =
        "[0.12345678901234567890123,1e400,1e0,-0.0,-0,1.10,1e-99999999999,"
            + "9".repeat(2000)
            + "]";
    write(
        "sent",
        "{\""
            + "k".repeat(60_000)
            + "\":"
            + "[".repeat(890)
            + numbers
            + "]".repeat(890)
            + ",\"s\":\"\\uD800\"}");
    String command =
        "run --program python3+@echo.py+@sent --topology ring:1 --ids 7 --trace @trace";
    Cli made = run(command);
    assertThat(made.exit()).as("%s", made).isZero();
    assertThat(folder.resolve("trace")).content().contains(numbers);
    assertThat(run("replay @trace --html @page --mermaid @diagram").exit()).isZero();
    assertThat(Files.readString(folder.resolve("diagram")))
        .hasSizeLessThan(50_000)
        .contains("kkk...");

    write("sent", "[".repeat(999) + "]".repeat(999));
    assertThat(run(command).out()).contains("nests more than 900 deep");
    assertThat(run("replay @trace").exit()).isEqualTo(4);
  }

  @Test
  void checksOfOneNameAreDifferentTests() throws IOException {
    String check = "{\"name\":\"same\",\"command\":\"run\",\"algorithm\":\"lelann\"}";
    write("suite.json", "{\"version\":1,\"checks\":[" + check + "," + check + "]}");
    assertThat(run("verify @suite.json --junit-xml @report.xml").exit()).isZero();
    assertThat(folder.resolve("report.xml"))
        .content()
        .contains("name=\"same\"", "name=\"same (2)\"");
  }
}
