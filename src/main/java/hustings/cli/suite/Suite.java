package hustings.cli.suite;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.cli.Commands;
import hustings.model.InvalidInputException;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A list of checks with their expected results. */
public record Suite(String name, List<SuiteCheck> entries) {
  private static final int VERSION = 1;

  public static Suite builtIn() {
    try (InputStream in = Suite.class.getResourceAsStream("built-in.json")) {
      return of(
          "built-in",
          Json.require(Json.mapper().readTree(in), "the built-in suite", "suite", VERSION));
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
        Commands.requireUsage(entry.arguments(Map.of()));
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
