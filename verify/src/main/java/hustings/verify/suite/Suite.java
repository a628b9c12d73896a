package hustings.verify.suite;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.request.Request;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A list of checks with their expected results. */
public record Suite(String name, List<SuiteCheck> entries) {
  private static final int VERSION = 1;

  /** Reads a suite that comes with a program. */
  public static Suite read(String name, URL resource) {
    try (InputStream in = resource.openStream()) {
      return of(name, Json.require(Json.mapper().readTree(in), name, "suite", VERSION));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static Suite read(Path file) {
    return of(file.toString(), Json.read(file, "suite", VERSION));
  }

  private static Suite of(String name, JsonNode json) {
    List<SuiteCheck> entries = new ArrayList<>();
    String place = name;
    try {
      for (JsonNode check : Fields.array(json, "checks")) {
        place = name + ", check " + (entries.size() + 1);
        SuiteCheck entry = SuiteCheck.read(check);
        // A slip in the last check should not wait for all the others to run.
        Request unused = entry.request(Request.of(entry.command()));
        entries.add(entry);
      }
    } catch (InvalidInputException e) {
      throw new InvalidInputException(place + ": " + e.getMessage(), e);
    }
    if (entries.isEmpty()) {
      throw new InvalidInputException(name + " has no checks");
    }
    return new Suite(name, List.copyOf(entries));
  }
}
