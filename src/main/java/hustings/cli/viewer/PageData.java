package hustings.cli.viewer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Cut;
import hustings.model.network.Event;
import hustings.model.network.Heal;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.model.network.Stored;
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
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.alg.drawing.model.Point2D;

/**
 * All that the page shows, worked out here so that its script only draws. Steps are numbered from
 * 1, 0 being the initial state. Ids are text, since JavaScript rounds large numbers.
 */
final class PageData {
  private final Configuration configuration;
  private final Topology topology;
  private final Story story;
  private final ObjectNode json = Json.object();
  private final ArrayNode nodes = json.putArray("nodes");
  private final ArrayNode links = json.putArray("links");
  private final ArrayNode steps = json.putArray("steps");

  private final BitSet leftOut = new BitSet();

  private long ticks;

  private PageData(Configuration configuration) {
    this.configuration = configuration;
    topology = configuration.topology();
    story = new Story(configuration);
  }

  static ObjectNode of(Trace trace) {
    PageData data = new PageData(trace.configuration());
    data.addNetwork();
    data.recordAll(World.initial(trace.configuration()));
    Playback playback = Playback.of(trace, data::addStep);
    data.addFlights(playback.flights());
    data.story.repeats(playback.steps()).stream().forEach(data::markRepeat);
    data.addVerdict(trace, new Causes(playback));
    return data.json;
  }

  private void markRepeat(int step) {
    ObjectNode entry = (ObjectNode) steps.get(step);
    entry.put("headline", entry.get("headline").asText() + ", again");
  }

  private void addNetwork() {
    List<Point2D> places = Placement.of(topology);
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
      leftOut.set(out.node());
    }
    ticks += Waits.ticks(step.event());
    if (ticks > 0) {
      entry.put("time", configuration.conditions().timing().words(ticks));
    }
    entry.set("effects", Wire.value(story.consequences(step)));
    entry.set("nodes", Wire.value(nodesOf(step.event())));
    Reaction reaction = step.outcome().reaction();
    if (reaction != null) {
      record(reaction.after());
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
    } else if (step.event().isStructural() || step.event() instanceof Event.LeaveOut) {
      recordAll(world);
    }
  }

  private String inTerm(Actor actor) {
    return configuration.spec().hasTerms() ? " in term " + actor.state().term() : "";
  }

  /** A step in a few words, for when rows are narrow. */
  private String brief(Step step) {
    Reaction reaction = step.outcome().reaction();
    if (reaction == null || !(reaction.input() instanceof Input.Receive receive)) {
      return story.headline(step);
    }
    String brief =
        "id "
            + reaction.after().self().id()
            + (Causes.ignores(reaction) ? " ignores " : " gets ")
            + Wire.kind(receive.message());
    if (!role(reaction.after()).equals(role(reaction.before())) && reaction.changesOpinion()) {
      brief += ", becomes " + role(reaction.after()) + inTerm(reaction.after());
    }
    String sent =
        reaction.sends().stream()
            .map(send -> Wire.kind(send.message()))
            .distinct()
            .collect(Collectors.joining(", "));
    return sent.isEmpty() ? brief : brief + ", sends " + sent;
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

  private void recordAll(World world) {
    IntStream.range(0, topology.nodes()).forEach(node -> record(world.actor(node)));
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
    ObjectNode look = Json.object().put("role", role(actor));
    actor.state().leader().ifPresent(leader -> look.put("leader", Long.toString(leader)));
    if (actor.state() instanceof Stored disk) {
      look.put("disk", story.onDisk(disk));
    } else if (actor.isLive() && configuration.spec().hasTerms()) {
      look.put("term", Long.toString(actor.state().term()));
    }
    append((ArrayNode) nodes.get(actor.node()).get("history"), look);
  }

  private String role(Actor actor) {
    if (leftOut.get(actor.node())) {
      return "left-out";
    } else if (!actor.isLive()) {
      return Wire.kind(actor.life());
    } else if (actor.state().candidate()) {
      return "candidate";
    } else if (actor.state().leader().isPresent()) {
      return actor.state().leader().getAsLong() == actor.self().id() ? "leader" : "follower";
    }
    return actor.engaged() ? "awake" : "asleep";
  }

  /** A history holds only the steps that changed something. */
  private void append(ArrayNode history, ObjectNode value) {
    if (history.isEmpty() || !history.get(history.size() - 1).get("is").equals(value)) {
      history.addObject().put("step", steps.size()).set("is", value);
    }
  }

  private void addFlights(MessagePaths flights) {
    ArrayNode all = json.putArray("flights");
    for (MessagePaths.Flight flight : flights.all()) {
      ObjectNode entry =
          all.addObject()
              .put("from", topology.neighbour(flight.node, flight.port))
              .put("to", flight.node);
      entry.put("link", topology.linkIndex(flight.node, flight.port)).put("sent", flight.sent + 1);
      entry.put("ended", flight.ended == MessagePaths.NEVER ? steps.size() + 1 : flight.ended + 1);
      entry.put(
          "fate",
          flight.delivered
              ? "delivered"
              : flight.ended == MessagePaths.NEVER ? "in-flight" : "lost");
      if (flight.item instanceof Input.Receive receive) {
        entry.put("kind", Wire.kind(receive.message())).put("text", Wire.text(receive.message()));
      } else {
        entry
            .put("kind", "link notice")
            .put("text", ((Input.Notice) flight.item).up() ? "link up" : "link down")
            .put("notice", true);
      }
    }
  }

  private void addVerdict(Trace trace, Causes causes) {
    json.put("algorithm", configuration.spec().name()).put("scope", Scopes.describe(configuration));
    json.put("loopStart", trace.loops() ? trace.loopStart() + 1 : 0);
    causes.chain.stream().forEach(step -> ((ObjectNode) steps.get(step)).put("cause", true));
    causes.key.stream().forEach(step -> ((ObjectNode) steps.get(step)).put("key", true));
    causes.ignoredSince.forEach(
        (step, since) -> ((ObjectNode) steps.get(step)).put("ignoredSince", since + 1));
    Violation violation = trace.violation();
    if (violation != null) {
      json.putObject("violation")
          .put("property", violation.property().label())
          .put("detail", violation.detail())
          .set("nodes", Wire.value(violation.nodes()));
    }
  }
}
