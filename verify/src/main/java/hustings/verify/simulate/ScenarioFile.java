package hustings.verify.simulate;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.model.network.Crash;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Join;
import hustings.model.network.Leave;
import hustings.model.network.LinkDown;
import hustings.model.network.LinkUp;
import hustings.model.network.Recover;
import hustings.model.topology.Topology;
import hustings.verify.json.Fields;
import hustings.verify.json.Json;
import hustings.verify.networks.NodeNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** A scenario as users write it. The format is described in docs/running.md. */
public final class ScenarioFile {
  public static final int VERSION = 1;

  private final Path file;
  private final Topology topology;
  private final SpareLinks links;
  private final NodeNames names;
  private final IdentityHashMap<ScriptedEvent, Integer> numbers = new IdentityHashMap<>();
  private final List<ScriptedEvent> cues = new ArrayList<>();

  /**
   * Reads a scenario for a network.
   *
   * @throws InvalidInputException naming the change and the cause, if it does not fit
   */
  public ScenarioFile(Path file, Topology topology) {
    this.file = file;
    this.topology = topology;
    links = new SpareLinks(topology);
    JsonNode document = Json.read(file, "scenario", VERSION);
    names = new NodeNames(topology);
    String place = "";
    try {
      requireOnly(document, "format", "version", "note", "changes");
      for (JsonNode change : Fields.array(document, "changes")) {
        place = ", change " + (cues.size() + 1);
        ScriptedEvent cue = new ScriptedEvent(step(change), event(change));
        cues.add(cue);
        numbers.put(cue, cues.size());
      }
    } catch (InvalidInputException e) {
      throw new InvalidInputException(file + place + ": " + e.getMessage(), e);
    }
    cues.sort(Comparator.comparingLong(ScriptedEvent::step));
  }

  public Scenario scenario() {
    return new Scenario(links.topology(), List.copyOf(cues));
  }

  /**
   * Checks that a run of this scenario passed over none of it.
   *
   * @throws InvalidInputException naming the first change that could not happen
   */
  public void requirePlayed(Run run) {
    if (!run.skipped().isEmpty()) {
      ScriptedEvent cue = run.skipped().get(0);
      throw new InvalidInputException(
          file
              + ", change "
              + numbers.get(cue)
              + ": it cannot happen at step "
              + cue.step()
              + ", because "
              + obstacle(cue.event()));
    }
  }

  private static String obstacle(Event event) {
    return event instanceof FaultEvent fault
        ? fault.obstacle()
        : "the node has started, has had other input or is gone; or --starters is not 'any'";
  }

  private static int step(JsonNode change) {
    int step = Fields.integer(change, "step");
    if (step < 0) {
      throw new InvalidInputException("\"step\" cannot be negative");
    }
    return step;
  }

  private Event event(JsonNode change) {
    String type =
        Fields.choice(
            change, "type", "link-down", "link-up", "leave", "join", "crash", "recover", "start");
    if (type.startsWith("link-")) {
      requireOnly(change, "step", "type", "note", change.has("link") ? "link" : "nodes");
      return type.equals("link-up")
          ? new LinkUp(link(change, true))
          : new LinkDown(link(change, false));
    }
    int node = node(change.path("node"), "node");
    if (type.equals("join")) {
      requireOnly(change, "step", "type", "note", "node", "at");
      return new Join(node, links.obtain(node, node(change.path("at"), "at")));
    }
    requireOnly(change, "step", "type", "note", "node");
    return switch (type) {
      case "leave" -> new Leave(node);
      case "crash" -> new Crash(node);
      case "recover" -> new Recover(node);
      default -> new Event.Start(node);
    };
  }

  private int link(JsonNode change, boolean mayBeNew) {
    if (change.has("link")) {
      return inRange("link", Fields.integer(change, "link"), topology.links().size());
    }
    JsonNode ends = Fields.array(change, "nodes");
    if (ends.size() != 2) {
      throw new InvalidInputException("\"nodes\" must list the two ends of the link");
    }
    int a = node(ends.get(0), "nodes");
    int b = node(ends.get(1), "nodes");
    List<Integer> found = links.between(a, b);
    if (found.size() > 1) {
      throw new InvalidInputException(
          ends + " share links " + found + "; give one as \"link\", in place of \"nodes\"");
    } else if (found.isEmpty() && !mayBeNew) {
      throw new InvalidInputException(
          "there is no link between " + ends + ", and no change above this one forms it");
    }
    return links.obtain(a, b);
  }

  private int node(JsonNode value, String field) {
    if (!value.isInt() && !value.isTextual()) {
      throw new InvalidInputException(
          "\"" + field + "\" must give a node's index, or its name in quotes");
    }
    List<Integer> named = names.find(value.asText());
    if (value.isInt()) {
      if (named.stream().anyMatch(node -> node != value.intValue())) {
        throw new InvalidInputException(
            value + " is also the name of another node; write nodes by name, in quotes");
      }
      return inRange("node", value.intValue(), topology.nodes());
    } else if (named.size() != 1) {
      throw new InvalidInputException(
          topology.name()
              + " has "
              + (named.isEmpty() ? "no node" : "several nodes")
              + " named "
              + value);
    }
    return named.get(0);
  }

  private int inRange(String kind, int index, int count) {
    if (index < 0 || index >= count) {
      throw new InvalidInputException(
          "%s has no %s %s: it has %s, numbered from 0".formatted(topology, kind, index, count));
    }
    return index;
  }

  private static void requireOnly(JsonNode object, String... known) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!List.of(known).contains(field.getKey())) {
        throw new InvalidInputException(
            "\""
                + field.getKey()
                + "\" is not one of the fields here: "
                + String.join(", ", known));
      }
    }
  }
}
