package hustings.verify.logs;

import static hustings.verify.logs.Logs.assertPassed;
import static hustings.verify.logs.Logs.assertUnfinished;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.verify.Progress;
import hustings.verify.Verdict;
import hustings.verify.logs.Validation.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The ways in which a log may be written, and those that are refused. */
class LogFormatTest {
  @TempDir Path folder;
  private List<String> log;

  @BeforeEach
  void readTheStoredSample() throws IOException {
    log = Logs.storedSample();
  }

  private Report validate(String algorithm, List<String> lines) throws IOException {
    return new Logs(folder).validate(Algorithms.named(algorithm), lines, Conditions.DEFAULT);
  }

  @Test
  void aFileForEachNodeMayLeaveOutWhatFollowsFromTheRest() throws IOException {
    List<Path> files = new ArrayList<>();
    for (String id : List.of("9", "4")) {
      List<String> lines =
          log.stream()
              .filter(
                  line ->
                      line.contains("\"node\":" + id)
                          || line.contains("\"id\":" + id + ",\"peers\""))
              .map(
                  line ->
                      line.replace("\"node\":" + id, "\"time\":\"12:00\"")
                          .replace("\"port\":0,", "")
                          .replaceAll("\\[\\d,", "[null,"))
              .toList();
      files.add(
          Files.writeString(
              folder.resolve(id + ".log"), "\uFEFF" + String.join("\r\n\r\n", lines)));
    }
    Report report =
        Validation.check(
            Algorithms.named("chang-roberts"), files, Conditions.DEFAULT, Progress.SILENT);
    assertThat(report.result().verdict()).isEqualTo(Verdict.PASSED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | "version":1, |               | run.jsonl:1: init has no version
          1 | "version":1  | "version":2   | this release reads log version 1
          2 | "id":9       | "id":4        | run.jsonl:2: id 4 has other peers at
          2 | [4,4]        | [4,5]         | run.jsonl:2: there is no log of its peer 5
          2 | [4,4]        | [9,4]         | "peers" should be [4, 4]
          3 | "node":4     | "node":5      | run.jsonl:3: node 5 has no init line
          3 | "node":4     | "node":"4"    | "node" must be an id
          3 | start        | begin         | run.jsonl:3: "type" must be one of
          4 | "port":0     | "port":2      | run.jsonl:4: there is no port 2
          4 | "node":9,    | "node":9      | run.jsonl:4: not one JSON object
          3 | "type":"start", | "type":"init","version":1,"id":4,"peers":[9,9], | init cannot send
          1 | "id":4       | "id":4,"node":9 | "node" and "id" differ
          1 | [9,9]        | [9,-1]        | "peers" must list the id
          1 | [9,9]        | [9,9],"members":[4,8] | "members" is [4,9]
          8 | "message"    | "massage"     | "message" is missing
          8 | "port":0     | "from":7      | 7 is not among the node's peers
          8 | "port":0     | "port":0,"from":7 | name different neighbours
          8 | 9}}          | 9},}          | run.jsonl:8: not one JSON object
          """)
  void aLineThatCannotBeReadIsBadInput(int line, String right, String wrong, String message) {
    log.set(line - 1, log.get(line - 1).replace(right, wrong == null ? "" : wrong));
    assertThatThrownBy(() -> validate("chang-roberts", log))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aNeighbourMayBeNamedByItsIdWhichMayBeZero() throws IOException {
    log.replaceAll(
        line ->
            line.replace("\"port\":0", line.contains("\"node\":4") ? "'from':9" : "'from':0")
                .replace("4", "0"));
    assertPassed(validate("chang-roberts", log));

    List<String> path =
        List.of(
            "{'type':'init','version':1,'id':1,'peers':[2]}",
            "{'type':'init','version':1,'id':3,'peers':[2]}",
            "{'type':'init','version':1,'id':2,'peers':[1,3]}",
            "{'node':3,'type':'start','send':[{'to':2,'message':{'type':'wave','id':3}}]}",
            "{'type':'receive','from':3,'message':{'type':'wave','id':3},"
                + "'send':[{'to':1,'message':{'type':'wave','id':3}}]}");
    assertUnfinished(validate("echo", path), "wave(id=3) has yet to reach node 0 (id 1)");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          echo            | [2,2]              | [1,1]              | {'type':'receive','from':1,'message':0} | several ports face
          echo            | [2,2]              | [1]                | {'type':'start'} | no port facing back
          echo            | [2]                | [1]                | [1]              | must be a JSON object
          tree            | [2],'parent':null  | [1],'parent':null  | {'type':'start'} | "parent" is 0
          tree            | [2],'parent':null  | [1],'parent':0,'children':[0] | {'type':'start'} | "children" is []
          manet-published | [2],'diameter':2   | [1]                | {'type':'start'} | "diameter" is 1
          """)
  void twoNodesThatDoNotFitAreBadInput(
      String algorithm, String first, String second, String line, String cause) {
    List<String> lines =
        List.of(
            "{'type':'init','version':1,'id':1,'peers':" + first + "}",
            "{'type':'init','version':1,'id':2,'peers':" + second + "}",
            line);
    assertThatThrownBy(() -> validate(algorithm, lines))
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void aRunThatLooksFinishedButEndsInHalfALineHasNotPassed() throws IOException {
    log.add("{'node':4,'type':'rec");
    assertUnfinished(validate("chang-roberts", log), "run.jsonl:9 stops in the middle of a line");
  }

  @Test
  void anEmptyLogIsBadInput() {
    assertThatThrownBy(() -> validate("chang-roberts", List.of()))
        .hasMessageContaining("run.jsonl has no complete line");
  }
}
