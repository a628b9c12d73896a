package hustings.cli.viewer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Cut;
import hustings.model.network.Damage;
import hustings.model.network.Event;
import hustings.model.network.Heal;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.network.Violation;
import hustings.model.network.World;
import hustings.model.topology.HiveRings;
import hustings.model.topology.Lattice;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import hustings.verify.Scopes;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.trace.Step;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import hustings.verify.trace.Waits;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.drawing.model.Point2D;

/**
 * All that the page shows, worked out here so that its script only draws. Steps are numbered from
 * 1, 0 being the initial state. Ids are text, since JavaScript rounds large numbers.
 */
final class PageData {
  private static final int SHORT_MESSAGE = 30;

  private final Configuration configuration;
  private final Topology topology;
  private final Story story;
  private final ObjectNode json = Json.object();
  private final ArrayNode nodes = json.putArray("nodes");
  private final ArrayNode links = json.putArray("links");
  private final ArrayNode steps = json.putArray("steps");

  private final ArrayNode flights = json.putArray("flights");
  private final NodeDetails details;

  private long ticks;

  private PageData(Configuration configuration) {
    this.configuration = configuration;
    topology = configuration.topology();
    story = new Story(configuration);
    details = new NodeDetails(configuration);
  }

  static ObjectNode of(Trace trace) {
    PageData data = new PageData(trace.configuration());
    data.addNetwork();
    data.recordAll(World.initial(trace.configuration()));
    Playback playback = Playback.of(trace, data::addStep);
    data.addFlights(playback.flights());
    data.story.repeats(playback.steps()).stream().forEach(data::markRepeat);
    data.addVerdict(trace, playback);
    data.details.states().forEach(data.json.putArray("states")::add);
    return data.json;
  }

  private void markRepeat(int step) {
    ObjectNode entry = step(step);
    entry.put("headline", entry.get("headline").asText() + ", again");
  }

  private void addNetwork() {
    List<Point2D> places = Placement.of(topology);
    json.put("circle", Placement.isCircle(topology));
    for (int node = 0; node < topology.nodes(); node++) {
      point(nodes.addObject(), places.get(node))
          .put("name", topology.nodeName(node))
          .put("id", Long.toString(configuration.id(node)))
          .putArray("history");
    }
    for (Link link : topology.links()) {
      boolean vertical =
          topology.lattice().isPresent()
              && topology.coordinates(link.a()).v() != topology.coordinates(link.b()).v();
      links
          .addObject()
          .put("a", link.a())
          .put("b", link.b())
          .put("faint", vertical)
          .put("spare", link.spare())
          .putArray("history");
    }
    json.putArray("rings");
    topology.lattice().ifPresent(this::addRings);
  }

  private void addRings(Lattice lattice) {
    HiveRings rings = new HiveRings(lattice.size());
    for (int v = -lattice.topLayer(); v <= lattice.topLayer(); v++) {
      for (int ring = 1; ring <= lattice.size(); ring++) {
        ArrayNode points =
            json.withArrayProperty("rings")
                .addObject()
                .put("ring", ring)
                .put("layer", v)
                .putArray("points");
        for (int index = 0; index < rings.length(); index++) {
          point(points.addObject(), Placement.inLattice(lattice, rings.node(ring, index, v)));
        }
      }
    }
  }

  private static ObjectNode point(ObjectNode object, Point2D at) {
    return object.put("x", Math.round(at.getX() * 100)).put("y", Math.round(at.getY() * 100));
  }

  private void addStep(Step step, World world) {
    ObjectNode entry =
        steps
            .addObject()
            .put("kind", Wire.kind(step.event()))
            .put("headline", story.headline(step));
    entry.put("brief", brief(step) + coins(step));
    if (step.event() instanceof Event.LeaveOut out) {
      details.leaveOut(out.node());
    }
    ticks += Waits.ticks(step.event());
    if (ticks > 0) {
      entry.put("time", configuration.conditions().timing().words(ticks));
    }
    entry.set("effects", Wire.value(story.consequences(step)));
    entry.set("nodes", Wire.value(nodesOf(step.event())));
    ObjectNode fields = (ObjectNode) Wire.message(step.event());
    if (step.event() instanceof Event.OnMessage on) {
      entry.put("link", topology.linkIndex(on.node(), on.port()));
    } else if (fields.path("link").asInt(-1) >= 0) {
      entry.set("link", fields.get("link"));
    }
    Reaction reaction = step.outcome().reaction();
    if (reaction != null) {
      record(reaction.after());
      addSentInVain(step, reaction);
      if (reaction.changesOpinion()) {
        OptionalLong leader = reaction.after().state().leader();
        entry.put(
            "opinion",
            "id "
                + reaction.after().self().id()
                + (reaction.after().state().candidate() ? " stands, with " : " holds ")
                + (leader.isPresent() ? "leader " + leader.getAsLong() : "no leader")
                + inTerm(reaction.after()));
      }
    } else if (step.event().isStructural()) {
      recordAll(world);
    } else if (step.event() instanceof Event.LeaveOut || step.event() instanceof Event.Calm) {
      // The calm keeps a cut as a closed link, but to the reader it is still a cut.
      recordNodes(world);
    }
  }

  private String inTerm(Actor actor) {
    return configuration.spec().hasTerms() ? " in term " + actor.state().term() : "";
  }

  /** A step in a few words, for when rows are narrow. */
  private String brief(Step step) {
    Reaction reaction = step.outcome().reaction();
    if (reaction == null) {
      return story.headline(step);
    }
    Object received = reaction.input() instanceof Input.Receive receive ? receive.message() : null;
    String brief =
        received == null
            ? story
                .headline(step)
                .replace(
                    configuration.describe(reaction.after().node()),
                    "id " + reaction.after().self().id())
            : "id "
                + reaction.after().self().id()
                + (Causes.ignores(reaction) ? " ignores " : " gets ")
                + briefly(received);
    String role = details.role(reaction.after());
    if (!role.equals(details.role(reaction.before())) && reaction.changesOpinion()) {
      brief += ", becomes " + role + inTerm(reaction.after());
    }
    List<String> sent =
        reaction.sends().stream().map(send -> Wire.text(send.message())).distinct().toList();
    if (sent.isEmpty()) {
      return brief;
    } else if (received != null && sent.equals(List.of(Wire.text(received)))) {
      return brief + ", sends it on";
    }
    return brief
        + ", sends "
        + (sent.size() == 1 && sent.get(0).length() <= SHORT_MESSAGE
            ? sent.get(0)
            : reaction.sends().stream()
                .map(send -> Wire.kind(send.message()))
                .distinct()
                .collect(Collectors.joining(", ")));
  }

  /** A long message by its values alone, so that a row is one line. */
  private static String briefly(Object message) {
    String text = Wire.text(message);
    JsonNode json = Wire.message(message);
    return text.length() <= SHORT_MESSAGE || !json.path("type").isTextual()
        ? text
        : json.propertyStream()
            .filter(field -> !field.getKey().equals("type"))
            .map(Map.Entry::getValue)
            .map(value -> value.isTextual() ? value.textValue() : value.toString())
            .collect(Collectors.joining(", ", Wire.kind(message) + "(", ")"));
  }

  private static String coins(Step step) {
    Reaction reaction = step.outcome().reaction();
    return reaction == null
        ? ""
        : reaction.choices().coins().stream()
            .map(coin -> ", chooses " + coin)
            .collect(Collectors.joining());
  }

  private List<Integer> nodesOf(Event event) {
    ObjectNode fields = (ObjectNode) Wire.message(event);
    if (fields.has("node")) {
      return List.of(fields.get("node").intValue());
    } else if (event instanceof Cut || event instanceof Heal) {
      return Stream.of("from", "to")
          .flatMap(side -> fields.get(side).valueStream())
          .map(JsonNode::intValue)
          .toList();
    }
    return fields.has("link")
        ? Stream.of(topology.links().get(fields.get("link").intValue()))
            .flatMap(link -> Stream.of(link.a(), link.b()))
            .toList()
        : List.of();
  }

  private void recordNodes(World world) {
    IntStream.range(0, topology.nodes()).forEach(node -> record(world.actor(node)));
  }

  private void recordAll(World world) {
    recordNodes(world);
    for (int link = 0; link < links.size(); link++) {
      Link ends = topology.links().get(link);
      ObjectNode look = Json.object().put("up", world.isUp(link));
      if (world.channel(ends.a(), ends.portA()).cuts() > 0) {
        look.withArrayProperty("cutTo").add(ends.a());
      }
      if (world.channel(ends.b(), ends.portB()).cuts() > 0) {
        look.withArrayProperty("cutTo").add(ends.b());
      }
      append((ArrayNode) links.get(link).get("history"), look);
    }
  }

  private void record(Actor actor) {
    append((ArrayNode) nodes.get(actor.node()).get("history"), details.of(actor, ticks));
  }

  /** A history holds only the steps that changed something. */
  private void append(ArrayNode history, ObjectNode value) {
    if (history.isEmpty() || !history.get(history.size() - 1).get("is").equals(value)) {
      history.addObject().put("step", steps.size()).set("is", value);
    }
  }

  private void addFlights(MessagePaths paths) {
    for (MessagePaths.Flight flight : paths.all()) {
      boolean ends = flight.ended != MessagePaths.NEVER;
      addFlight(flight.node, flight.port, flight.item, flight.sent + 1)
          .put("ended", (ends ? flight.ended : steps.size()) + 1)
          .put("fate", flight.delivered ? "delivered" : ends ? "lost" : "in-flight");
    }
  }

  /** A link that is cut or down loses a message in the step that sends it. */
  private void addSentInVain(Step step, Reaction reaction) {
    for (Send send : reaction.sends()) {
      int node = topology.neighbour(reaction.after().node(), send.port());
      int port = topology.farPort(reaction.after().node(), send.port());
      if (step.outcome().posted().stream()
          .noneMatch(posted -> posted.node() == node && posted.port() == port)) {
        addFlight(node, port, new Input.Receive(port, send.message()), steps.size())
            .put("ended", steps.size())
            .put("fate", "lost");
      }
    }
  }

  private ObjectNode addFlight(int node, int port, Input item, int sent) {
    ObjectNode entry =
        flights.addObject().put("from", topology.neighbour(node, port)).put("to", node);
    entry.put("link", topology.linkIndex(node, port)).put("sent", sent);
    if (item instanceof Input.Receive receive) {
      return entry
          .put("kind", Wire.kind(receive.message()))
          .put("text", Wire.text(receive.message()));
    }
    return entry
        .put("kind", "link notice")
        .put("text", ((Input.Notice) item).up() ? "link up" : "link down")
        .put("notice", true);
  }

  private ObjectNode step(int index) {
    return (ObjectNode) steps.get(index);
  }

  private void addDamage(Damage damage) {
    ArrayNode all = json.putArray("damage");
    BiConsumer<List<Integer>, String> add =
        (damaged, words) ->
            damaged.forEach(
                node ->
                    all.addObject()
                        .put("node", node)
                        .put("words", configuration.describe(node) + words));
    add.accept(damage.crashed(), " has crashed");
    add.accept(damage.absent(), " is absent");
    add.accept(damage.failed(), " is a failed leader, and only relays");
    damage
        .downLinks()
        .forEach(
            link ->
                all.addObject()
                    .put("link", link)
                    .put("words", configuration.describeLink(link) + " is down"));
  }

  private void addVerdict(Trace trace, Playback playback) {
    Causes causes = new Causes(playback);
    addDamage(configuration.conditions().damage());
    json.put("algorithm", configuration.spec().name()).put("scope", Scopes.describe(configuration));
    json.put("loopStart", trace.loops() ? trace.loopStart() + 1 : 0);
    causes.chain.stream().forEach(index -> step(index).put("cause", true));
    causes.key.stream().forEach(index -> step(index).put("key", true));
    causes.ignoredSince.forEach((index, since) -> step(index).put("ignoredSince", since + 1));
    IntStream.range(0, steps.size())
        .forEach(index -> step(index).put("parent", causes.parent[index] + 1));
    BitSet past = causes.past();
    // A stall or a loop depends on what did not happen, so nothing before it can be ruled out.
    boolean all = trace.violation() == null || trace.loops() || trace.violation().nodes().isEmpty();
    Anomalies.of(playback)
        .forEach(
            (index, anomaly) ->
                step(index)
                    .putObject("anomaly")
                    .put("kind", Wire.kind(anomaly.kind()))
                    .put("words", anomaly.words())
                    .put("matters", all || past.get(index)));
    Violation violation = trace.violation();
    if (violation != null) {
      json.putObject("violation")
          .put("property", violation.property().label())
          .put("detail", violation.detail())
          .set("nodes", Wire.value(violation.nodes()));
    }
  }
}
