package hustings.verify.protocol;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Knowledge;
import hustings.model.Node;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import hustings.model.topology.Topology;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * What {@code init} tells a program about the node that it is to play, and the JSON of that node's
 * inputs.
 *
 * @param name the node as messages to the user name it
 * @param peers the id at the far end of each port
 * @param down the ports whose links are down at first
 * @param extras what only some networks and algorithms offer
 */
public record Init(
    String name,
    long id,
    List<Long> peers,
    List<Long> members,
    List<Integer> down,
    ObjectNode extras) {
  /** The version of the protocol. */
  public static final int PROTOCOL = 1;

  /** A node as it is before the first event. */
  public static Init of(Configuration configuration, int node) {
    return of(configuration, node, Actor.initial(configuration, node).self());
  }

  /** A node whose links are as {@code self} sees them, as after a recovery. */
  public static Init of(Configuration configuration, int node, Node self) {
    Topology topology = configuration.topology();
    return new Init(
        configuration.describe(node),
        self.id(),
        IntStream.range(0, self.ports())
            .mapToObj(port -> configuration.id(topology.neighbour(node, port)))
            .toList(),
        configuration.spec().knows(Knowledge.MEMBERS)
            ? self.members()
            : Arrays.stream(configuration.ids()).sorted().boxed().toList(),
        Wire.downPorts(self),
        extras(configuration, node, self));
  }

  private static ObjectNode extras(Configuration configuration, int node, Node self) {
    ObjectNode json = Json.object();
    Lattice lattice = configuration.topology().lattice().orElse(null);
    if (lattice != null) {
      Coordinates at = configuration.topology().coordinates(node);
      json.set("lattice", LatticeJson.write(lattice));
      json.set("coordinates", Wire.value(at));
      json.set(
          "links",
          Wire.value(
              IntStream.range(0, self.ports()).mapToObj(port -> lattice.link(at, port)).toList()));
    }
    if (configuration.spec().knows(Knowledge.DIAMETER)) {
      json.put("diameter", self.diameter());
    }
    if (configuration.spec().knows(Knowledge.TREE)) {
      json.set("parent", Wire.value(self.parent()));
      json.set("children", Wire.value(self.children()));
    }
    if (!configuration.parameters().isEmpty()) {
      json.set("parameters", Wire.value(configuration.parameters()));
    }
    if (configuration.isFailed(node)) {
      json.put("failed", true);
    }
    return json;
  }

  /** What the node finds on disk; JSON's null for nothing. */
  public JsonNode stored() {
    return Wire.value(extras.get("stored"));
  }

  /** The same node with something else on disk. */
  public Init withStored(JsonNode disk) {
    ObjectNode others = extras.deepCopy().set("stored", disk);
    return new Init(
        name, id, peers, members, down, disk.isNull() ? others.without("stored") : others);
  }

  public Init withDown(List<Integer> ports) {
    return new Init(name, id, peers, members, ports, extras);
  }

  /** The {@code init} line. */
  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("type", "init").put("protocol", PROTOCOL);
    json.set("id", Wire.value(id));
    json.put("ports", peers.size());
    json.set("peers", Wire.value(peers));
    json.set("members", Wire.value(members));
    if (!down.isEmpty()) {
      json.set("down", Wire.value(down));
    }
    return json.setAll(extras);
  }

  /** The line for an input. A message may be JSON or a reference algorithm's record. */
  public ObjectNode toJson(Input input) {
    return InputJson.write(input, peers);
  }

  /** Leaves out the members, which are many and the same for every node. */
  @Override
  public int hashCode() {
    return 31 * (31 * Long.hashCode(id) + peers.hashCode()) + stored().hashCode();
  }
}
