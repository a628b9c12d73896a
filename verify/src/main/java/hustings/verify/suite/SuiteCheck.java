package hustings.verify.suite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.program.NamedFiles;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One check of a suite: a command, and what its JSON must hold.
 *
 * @param options the command's options without their dashes, and its {@code algorithm}
 */
public record SuiteCheck(String name, Request.Kind command, ObjectNode options, ObjectNode expect) {
  private static final Set<String> NOT_OPTIONS = Set.of("name", "command", "expect");
  private static final Set<String> OWNED_BY_VERIFY = Set.of("json", "trace", "help", "version");

  /** Suites of earlier releases may have it. */
  private static final String BEATS = "beats";

  static SuiteCheck read(JsonNode json) {
    if (!json.isObject()) {
      throw new InvalidInputException("it must be an object");
    }
    ObjectNode options = json.deepCopy();
    options.remove(NOT_OPTIONS);
    for (Map.Entry<String, JsonNode> option : options.properties()) {
      if (OWNED_BY_VERIFY.contains(option.getKey())
          || option.getValue().isNull()
          || (option.getValue().isObject() && !option.getKey().equals(Options.SET.name()))) {
        throw new InvalidInputException(
            "\"" + option.getKey() + "\": " + option.getValue() + " cannot be used in a suite");
      }
    }
    if (json.has("expect") && !json.get("expect").isObject()) {
      throw new InvalidInputException(
          "\"expect\" must be an object, such as {\"verdict\": \"holds\"}");
    }
    ObjectNode expect = json.has("expect") ? json.get("expect").deepCopy() : Json.object();
    String word =
        json.has("command")
            ? Fields.choice(json, "command", "check", "run", "campaign", "conform")
            : "check";
    Request.Kind command = Request.Kind.valueOf(word.toUpperCase(Locale.ROOT));
    SuiteCheck unnamed = new SuiteCheck("", command, options, expect);
    String name = json.has("name") ? Fields.text(json, "name") : unnamed.commandLine();
    return new SuiteCheck(name, command, options, expect);
  }

  /** The same check of an outside program. An algorithm that it names becomes the reference. */
  public SuiteCheck withProgram(String program) {
    ObjectNode changed = options.deepCopy().put("program", program);
    if (command != Request.Kind.CONFORM && changed.has("algorithm")) {
      changed.set("like", changed.remove("algorithm"));
    }
    return new SuiteCheck(name, command, changed, expect);
  }

  /** Its request, with further options for those that it does not set itself. */
  Request request(Request defaults) {
    Request request = defaults.as(command);
    for (Map.Entry<String, JsonNode> field : options.properties()) {
      JsonNode value = field.getValue();
      if (field.getKey().equals("algorithm")) {
        request = request.withText(Options.ALG, text(value));
      } else if (!isOff(field)) {
        request = request.withText(Options.named(field.getKey(), command), text(value));
      }
    }
    return request;
  }

  /** The files that its options name. */
  public List<Path> files() {
    return options
        .valueStream()
        .filter(JsonNode::isTextual)
        .map(JsonNode::textValue)
        .flatMap(
            text ->
                Stream.concat(
                    Stream.of(new File(text)).filter(File::isFile).map(File::toPath),
                    NamedFiles.of(text).stream()))
        .toList();
  }

  /** What the reader should know of how the check was read. */
  public List<String> notes() {
    return options.has(BEATS)
        ? List.of("\"beats\" is dropped, since timers now run for ever")
        : List.of();
  }

  private static boolean isOff(Map.Entry<String, JsonNode> field) {
    JsonNode value = field.getValue();
    return field.getKey().equals(BEATS)
        || (value.isBoolean() && !value.booleanValue())
        || (value.isContainerNode()
            && value.isEmpty()
            && field.getKey().equals(Options.SET.name()));
  }

  private static String text(JsonNode value) {
    if (value.isObject()) {
      return value
          .propertyStream()
          .map(field -> field.getKey() + "=" + field.getValue())
          .collect(Collectors.joining(","));
    }
    return value.isArray()
        ? value.valueStream().map(JsonNode::asText).collect(Collectors.joining(","))
        : value.asText();
  }

  /** The command as one would type it, with users' text quoted for a POSIX shell. */
  public String commandLine() {
    List<String> words = new ArrayList<>(List.of(command.label()));
    for (Map.Entry<String, JsonNode> field : options.properties()) {
      JsonNode value = field.getValue();
      if (field.getKey().equals("algorithm")) {
        words.add(1, text(value));
      } else if (!isOff(field)) {
        words.add("--" + field.getKey() + (value.isBoolean() ? "" : "=" + text(value)));
      }
    }
    return words.stream()
        .map(
            word -> word.matches("[\\w@%+=:,./-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
        .collect(Collectors.joining(" "));
  }
}
