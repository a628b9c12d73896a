package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Assumptions and promises as JSON: what a program declares, and what a trace stores. */
public final class SpecJson {
  private static final List<String> FIELDS =
      List.of(
          "network",
          "winner",
          "leadership",
          "quorum",
          "announces",
          "starts",
          "lateStarts",
          "rounds",
          "knows",
          "survives",
          "parameters",
          "properties");

  private SpecJson() {}

  public static ObjectNode write(Spec spec) {
    ObjectNode json = Json.object();
    json.set("network", Wire.value(spec.networks()));
    json.set("winner", Wire.value(spec.winner()));
    json.set("leadership", Wire.value(spec.leadership()));
    json.put("quorum", spec.quorum());
    json.put("announces", spec.announces()).put("starts", spec.startsAll() ? "all" : "any");
    json.put("lateStarts", spec.lateStarts()).put("rounds", spec.rounds());
    json.set("knows", Wire.value(spec.knowledge()));
    json.set("survives", Wire.value(spec.survives()));
    return spec.parameters().isEmpty()
        ? json
        : json.set("parameters", Wire.value(spec.parameters()));
  }

  /** The same, with the names and kinds of the algorithm's own properties. */
  public static ObjectNode write(Algorithm<?, ?> algorithm) {
    ObjectNode json = write(algorithm.spec());
    for (Requirement<?> property : algorithm.properties()) {
      json.withObjectProperty("properties").set(property.name(), Wire.value(property.when()));
    }
    return json;
  }

  /** The properties that are declared, in order. */
  public static Map<String, Requirement.When> properties(JsonNode given) {
    Map<String, Requirement.When> properties = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : entries(given, "properties")) {
      properties.put(
          entry.getKey(), constant("properties", entry.getValue(), Requirement.When.values()));
    }
    return properties;
  }

  private static Set<Map.Entry<String, JsonNode>> entries(JsonNode json, String field) {
    Fields.require(
        !json.has(field) || json.get(field).isObject(),
        "\"" + field + "\" must be an object, by name");
    return json.path(field).properties();
  }

  /**
   * Reads declarations, each optional. With none, some node wins for good on any network.
   *
   * @throws InvalidInputException naming the one that is wrong
   */
  public static Spec.Builder read(String name, JsonNode given) {
    if (!given.isObject()) {
      throw new InvalidInputException("it must be an object with some of the fields " + FIELDS);
    }
    ObjectNode json = write(Spec.of(name, Networks.ANY).winner(Winner.ANY).build());
    for (Map.Entry<String, JsonNode> field : given.properties()) {
      if (!FIELDS.contains(field.getKey())) {
        throw new InvalidInputException("\"" + field.getKey() + "\" is not one of " + FIELDS);
      }
      json.set(field.getKey(), field.getValue());
    }
    Spec.Builder spec =
        Spec.of(name, constant("network", json.path("network"), Networks.values()))
            .winner(constant("winner", json.path("winner"), Winner.values()))
            .announces(flag(json, "announces"))
            .knows(constants(json, "knows", Knowledge.values()).toArray(Knowledge[]::new))
            .survives(constants(json, "survives", Fault.values()).toArray(Fault[]::new));
    spec.leadership(constant("leadership", json.path("leadership"), Leadership.values()));
    if (flag(json, "quorum")) {
      spec.quorum();
    }
    if (Fields.choice(json, "starts", "any", "all").equals("all")) {
      spec.startsAll();
    }
    if (flag(json, "lateStarts")) {
      spec.lateStarts();
    }
    entries(json, "parameters")
        .forEach(
            entry ->
                spec.parameter(
                    entry.getKey(), Fields.whole(json.path("parameters"), entry.getKey())));
    return flag(json, "rounds") ? spec.rounds() : spec;
  }

  private static boolean flag(JsonNode json, String field) {
    if (!json.path(field).isBoolean()) {
      throw new InvalidInputException("\"" + field + "\" must be true or false");
    }
    return json.path(field).booleanValue();
  }

  private static <T> Stream<T> constants(JsonNode json, String field, T[] choices) {
    return Fields.array(json, field).valueStream().map(item -> constant(field, item, choices));
  }

  private static <T> T constant(String field, JsonNode label, T[] choices) {
    return Stream.of(choices)
        .filter(choice -> Wire.value(choice).equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                new InvalidInputException(
                    "\"" + field + "\" takes " + Wire.value(List.of(choices)) + ", not " + label));
  }
}
