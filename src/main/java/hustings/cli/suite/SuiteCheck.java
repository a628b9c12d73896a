package hustings.cli.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One check of a suite: a command, and what its JSON must hold.
 *
 * @param options the command's options without their dashes, and its {@code algorithm}
 */
public record SuiteCheck(String name, String command, ObjectNode options, ObjectNode expect) {
  private static final Set<String> NOT_OPTIONS = Set.of("name", "command", "expect");
  private static final Set<String> OWNED_BY_VERIFY = Set.of("json", "trace", "help", "version");

  static SuiteCheck read(JsonNode json) {
    if (!json.isObject()) {
      throw new InvalidInputException("it must be an object");
    }
    ObjectNode options = json.deepCopy();
    options.remove(NOT_OPTIONS);
    for (Map.Entry<String, JsonNode> option : options.properties()) {
      if (OWNED_BY_VERIFY.contains(option.getKey())
          || option.getValue().isNull()
          || option.getValue().isObject()) {
        throw new InvalidInputException(
            "\"" + option.getKey() + "\": " + option.getValue() + " cannot be used in a suite");
      }
    }
    if (json.has("expect") && !json.get("expect").isObject()) {
      throw new InvalidInputException(
          "\"expect\" must be an object, such as {\"verdict\": \"holds\"}");
    }
    ObjectNode expect = json.has("expect") ? json.get("expect").deepCopy() : Json.object();
    String command =
        json.has("command")
            ? Fields.choice(json, "command", "check", "run", "campaign", "conform")
            : "check";
    SuiteCheck unnamed = new SuiteCheck("", command, options, expect);
    String name = json.has("name") ? Fields.text(json, "name") : unnamed.commandLine();
    return new SuiteCheck(name, command, options, expect);
  }

  /** The same check of an outside program. An algorithm that it names becomes the reference. */
  public SuiteCheck withProgram(String program) {
    ObjectNode changed = options.deepCopy().put("program", program);
    if (!command.equals("conform") && changed.has("algorithm")) {
      changed.set("like", changed.remove("algorithm"));
    }
    return new SuiteCheck(name, command, changed, expect);
  }

  boolean needsJpf() {
    return options.path("engine").asText().toLowerCase(Locale.ROOT).equals("jpf");
  }

  /** The command's arguments, with further options that the entry does not set itself. */
  List<String> arguments(Map<String, String> defaults) {
    List<String> arguments = new ArrayList<>(List.of(command));
    if (options.has("algorithm")) {
      arguments.add(options.get("algorithm").asText());
    }
    for (Map.Entry<String, JsonNode> option : options.properties()) {
      JsonNode value = option.getValue();
      if (value.booleanValue()) {
        arguments.add("--" + option.getKey());
      } else if (!value.isBoolean() && !option.getKey().equals("algorithm")) {
        String text =
            value.isArray()
                ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
                : value.asText();
        arguments.add("--" + option.getKey() + "=" + text);
      }
    }
    defaults.forEach(
        (option, value) -> {
          if (!options.has(option)) {
            arguments.add("--" + option + "=" + value);
          }
        });
    return arguments;
  }

  /** The command as one would type it, with users' text quoted for a POSIX shell. */
  public String commandLine() {
    return arguments(Map.of()).stream()
        .map(
            word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
