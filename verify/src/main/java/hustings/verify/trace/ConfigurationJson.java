package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.Timing;
import hustings.model.topology.Lattice;
import hustings.model.topology.Link;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.LatticeJson;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * A configuration, less its algorithm, as JSON. The network is spelt out link by link, so that a
 * stored file depends neither on the user's other files nor on a generator.
 */
public final class ConfigurationJson {
  private ConfigurationJson() {}

  /** Adds the configuration's fields to a document. */
  public static void write(Configuration configuration, ObjectNode json) {
    json.set("topology", topology(configuration.topology()));
    Arrays.stream(configuration.ids()).forEach(json.putArray("ids")::add);
    Conditions conditions = configuration.conditions();
    Starters starters = conditions.starters();
    json.set(
        "starters",
        Wire.value(starters.mode() == Starters.Mode.LISTED ? starters.nodes() : starters.mode()));
    json.set("links", Wire.value(conditions.links()));
    if (conditions.terms().isBounded()) {
      json.set("terms", Wire.value(conditions.terms()));
    }
    json.put("timeouts", conditions.earlyTimeouts() ? "early" : "quiet");
    json.put("delay", conditions.timing().delay()).put("drift", conditions.timing().drift());
    if (!conditions.selection().properties().isEmpty()) {
      json.set("properties", Wire.value(conditions.selection().properties()));
    }
    if (!configuration.parameters().isEmpty()) {
      json.set("set", Wire.value(configuration.parameters()));
    }
    Budget budget = conditions.budget();
    ObjectNode counts = json.putObject("budget");
    Fault.COUNTED.forEach(kind -> counts.put(kind.plural(), budget.get(kind)));
    ObjectNode damage = json.putObject("damage");
    damage.set("failed", Wire.value(conditions.damage().failed()));
    damage.set("crashed", Wire.value(conditions.damage().crashed()));
    damage.set("absent", Wire.value(conditions.damage().absent()));
    damage.set("down", Wire.value(conditions.damage().downLinks()));
  }

  public static Configuration read(JsonNode json, Algorithm<?, ?> algorithm) {
    Starters starters =
        json.path("starters").isArray()
            ? Starters.of(Fields.integers(json, "starters"))
            : Fields.choice(json, "starters", "any", "all").equals("any")
                ? Starters.ANY
                : Starters.ALL;
    JsonNode budget = json.path("budget");
    JsonNode damage = json.path("damage");
    Conditions conditions =
        new Conditions(
            starters,
            Links.valueOf(
                Fields.choice(json, "links", "fifo", "unordered", "lossy")
                    .toUpperCase(Locale.ROOT)),
            Timing.PUNCTUAL
                .withEarly(Fields.choice(json, "timeouts", "quiet", "early").equals("early"))
                .withDelay(json.has("delay") ? Fields.count(json, "delay") : 0)
                .withDrift(json.has("drift") ? Fields.integer(json, "drift") : 0),
            Budget.of(
                kind ->
                    kind == Fault.CUT && !budget.has(kind.plural())
                        ? 0
                        : Fields.integer(budget, kind.plural())),
            new Damage(
                Fields.integers(damage, "failed"),
                Fields.integers(damage, "crashed"),
                Fields.integers(damage, "absent"),
                Fields.integers(damage, "down")),
            selection(json),
            json.has("terms") ? terms(json.get("terms")) : Terms.UNBOUNDED);
    return new Configuration(
        algorithm, topology(json.path("topology")), Fields.longs(json, "ids"), conditions);
  }

  private static Terms terms(JsonNode json) {
    return new Terms(
        Fields.count(json, "storm"),
        Fields.count(json, "calmFrom"),
        Fields.count(json, "settleWithin"));
  }

  private static Selection selection(JsonNode json) {
    JsonNode values = json.path("set");
    return new Selection(
        json.path("properties").valueStream().map(JsonNode::asText).toList(),
        values
            .propertyStream()
            .map(entry -> new Selection.Setting(entry.getKey(), entry.getValue().asLong()))
            .toList());
  }

  private static ObjectNode topology(Topology topology) {
    ObjectNode json = Json.object().put("name", topology.name()).put("nodes", topology.nodes());
    topology.lattice().ifPresent(lattice -> json.set("lattice", LatticeJson.write(lattice)));
    if (!topology.givenNames().isEmpty()) {
      json.set("names", Wire.value(topology.givenNames()));
    }
    ArrayNode links = json.putArray("links");
    for (Link link : topology.links()) {
      ObjectNode entry = links.addObject().put("a", link.a()).put("portA", link.portA());
      entry.put("b", link.b()).put("portB", link.portB());
      if (link.spare()) {
        entry.put("spare", true);
      }
    }
    return json;
  }

  private static Topology topology(JsonNode json) {
    List<Link> links = new ArrayList<>();
    for (JsonNode link : Fields.array(json, "links")) {
      links.add(
          new Link(
              Fields.integer(link, "a"),
              Fields.integer(link, "portA"),
              Fields.integer(link, "b"),
              Fields.integer(link, "portB"),
              link.path("spare").booleanValue()));
    }
    if (json.has("lattice")) {
      return lattice(json.get("lattice"), links);
    }
    List<String> names = new ArrayList<>();
    json.path("names").forEach(name -> names.add(name.asText()));
    return new Topology(Fields.text(json, "name"), Fields.integer(json, "nodes"), links, names);
  }

  private static Topology lattice(JsonNode json, List<Link> links) {
    String family = Fields.text(json, "shape");
    for (Lattice.Shape shape : Lattice.Shape.values()) {
      if (shape.family().equals(family)) {
        Topology plain = Topologies.lattice(shape, Fields.integer(json, "size"));
        List<Link> spare = links.stream().filter(Link::spare).toList();
        if (links.size() - spare.size() == plain.links().size()
            && links.subList(0, plain.links().size()).equals(plain.links())) {
          return plain.withSpareLinks(
              spare.stream().map(link -> new int[] {link.a(), link.b()}).toList());
        }
      }
    }
    throw new InvalidInputException("the links are not those of a " + family + " of that size");
  }
}
