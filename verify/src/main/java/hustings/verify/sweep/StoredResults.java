package hustings.verify.sweep;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.json.Fields;
import hustings.verify.json.FileErrors;
import hustings.verify.json.Json;
import hustings.verify.json.SyntaxErrors;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a results file holds.
 *
 * @param intactBytes how much of the file comes before a last line that a kill cut short
 */
record StoredResults(ResultsHeader header, Map<Long, Result> byItem, long intactBytes) {
  private static final int LONGEST_LINE = 64 << 20;

  static StoredResults read(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      return read(file, in);
    } catch (IOException e) {
      throw FileErrors.cannot("read", file, e);
    }
  }

  static StoredResults read(Path file, InputStream source) throws IOException {
    InputStream in = new BufferedInputStream(source);
    ResultsHeader header = null;
    Map<Long, Result> byItem = new HashMap<>();
    long intact = 0;
    for (int number = 1; ; number++) {
      try {
        byte[] line = nextLine(in);
        JsonNode json = line.length == 0 ? null : parse(line, header != null);
        if (json == null) {
          break;
        }
        boolean blank = json.isMissingNode();
        if (!blank && header == null) {
          header = ResultsHeader.read(json);
        } else if (!blank && header != null) {
          add(json, header, byItem);
        }
        intact += line.length;
      } catch (InvalidInputException e) {
        throw new InvalidInputException(file + ", line " + number + ": " + e.getMessage(), e);
      }
    }
    if (header == null) {
      throw new InvalidInputException(file + " is empty");
    }
    return new StoredResults(header, byItem, intact);
  }

  /**
   * Bytes, with the newline: a kill may cut a character in two, and the file is later cut by
   * length.
   */
  private static byte[] nextLine(InputStream in) throws IOException {
    ByteArrayOutputStream line = new ByteArrayOutputStream();
    for (int next = in.read(); next >= 0; next = next == '\n' ? -1 : in.read()) {
      line.write(next);
      if (line.size() > LONGEST_LINE) {
        throw new InvalidInputException(
            "it is longer than the limit of " + (LONGEST_LINE >> 20) + " MiB");
      }
    }
    return line.toByteArray();
  }

  private static @Nullable JsonNode parse(byte[] line, boolean mayBeCutShort) throws IOException {
    try {
      return Json.mapper().readTree(line);
    } catch (JsonProcessingException e) {
      if (mayBeCutShort && line[line.length - 1] != '\n') {
        return null;
      }
      throw new InvalidInputException("not a line of a results file: " + SyntaxErrors.words(e), e);
    }
  }

  private static void add(JsonNode json, ResultsHeader header, Map<Long, Result> byItem) {
    long item = Fields.count(json, "item");
    if (item >= header.items() || !header.shard().holds(item)) {
      throw new InvalidInputException("item " + item + " is not in shard " + header.shard());
    }
    Result earlier = byItem.put(item, ResultJson.read(json));
    // Only an undecided item is ever tried again.
    if (earlier != null && earlier.verdict() != Verdict.INCONCLUSIVE) {
      throw new InvalidInputException("item " + item + " is repeated");
    }
  }
}
