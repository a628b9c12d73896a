package hustings.verify.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import java.util.List;

/** A hive or honeycomb and a place in it, as {@code init} and traces give them. */
public final class LatticeJson {
  private LatticeJson() {}

  public static ObjectNode write(Lattice lattice) {
    return Json.object().put("shape", lattice.shape().family()).put("size", lattice.size());
  }

  public static Lattice.Shape shape(JsonNode json) {
    List<Lattice.Shape> shapes = List.of(Lattice.Shape.values());
    List<String> families = shapes.stream().map(Lattice.Shape::family).toList();
    String family = Fields.choice(json, "shape", families.toArray(String[]::new));
    return shapes.get(families.indexOf(family));
  }

  public static Coordinates coordinates(JsonNode json) {
    return new Coordinates(
        Fields.integer(json, "x"),
        Fields.integer(json, "y"),
        Fields.integer(json, "z"),
        Fields.integer(json, "v"));
  }
}
