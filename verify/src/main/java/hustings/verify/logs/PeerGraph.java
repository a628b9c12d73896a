package hustings.verify.logs;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Link;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.json.Fields;
import hustings.verify.protocol.LatticeJson;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Works out the nodes and links from who the nodes say their peers are. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record PeerGraph(Topology topology, long[] ids) {

  static PeerGraph of(Spec spec, List<NodeLog> byId) {
    List<NodeLog> logs = new ArrayList<>(byId);
    if (spec.knows(Knowledge.TREE)) {
      // The reference's tree is rooted at the first node.
      logs.sort(Comparator.comparing(log -> !isRoot(log)));
    }
    if (spec.networks() == Networks.ONE_WAY_RING || spec.networks() == Networks.RING) {
      return ring(logs);
    }
    return spec.networks() == Networks.HIVE ? lattice(logs) : graph(logs);
  }

  static InvalidInputException missing(NodeLog log, long peer) {
    return log.refusal("there is no log of its peer " + peer + "; give the logs of all nodes");
  }

  private static boolean isRoot(NodeLog log) {
    if (!log.init().has("parent")) {
      throw log.refusal("\"parent\" is missing; it must be the port towards the root, or null");
    }
    return log.init().get("parent").isNull();
  }

  private static PeerGraph ring(List<NodeLog> logs) {
    Map<Long, NodeLog> unplaced = new LinkedHashMap<>();
    logs.forEach(log -> unplaced.put(log.id(), log));
    long[] ids = new long[logs.size()];
    NodeLog at = logs.get(0);
    for (int node = 0; node < ids.length; node++) {
      unplaced.remove(at.id());
      ids[node] = at.id();
      if (at.peers().size() != 2) {
        throw at.refusal("on a ring, \"peers\" is the predecessor's id and then the successor's");
      }
      long successor = at.peers().get(Node.SUCCESSOR);
      NodeLog next = node == ids.length - 1 && successor == ids[0] ? at : unplaced.get(successor);
      if (next == null) {
        throw logs.stream().anyMatch(log -> log.id() == successor)
            ? at.refusal("the successors do not form one ring through all " + ids.length + " nodes")
            : missing(at, successor);
      }
      at = next;
    }
    return new PeerGraph(Topologies.ring(ids.length), ids);
  }

  private static PeerGraph lattice(List<NodeLog> logs) {
    Topology topology =
        field(
            logs.get(0),
            "lattice",
            json -> Topologies.lattice(LatticeJson.shape(json), Fields.integer(json, "size")));
    Map<Coordinates, Integer> nodes = new HashMap<>();
    for (int node = 0; node < topology.nodes(); node++) {
      nodes.put(topology.coordinates(node), node);
    }
    long[] ids = new long[topology.nodes()];
    Arrays.fill(ids, NodeLog.UNKNOWN);
    Map<Integer, NodeLog> placed = new LinkedHashMap<>();
    for (NodeLog log : logs) {
      Integer node = nodes.get(field(log, "coordinates", LatticeJson::coordinates));
      if (node == null || placed.put(node, log) != null) {
        throw log.refusal("those are not the coordinates of a further node of " + topology.name());
      }
      ids[node] = log.id();
    }
    placed.forEach(
        (node, log) -> {
          for (int port = 0; port < Math.min(topology.ports(node), log.peers().size()); port++) {
            if (ids[topology.neighbour(node, port)] == NodeLog.UNKNOWN) {
              ids[topology.neighbour(node, port)] = log.peers().get(port);
            }
          }
        });
    if (Arrays.stream(ids).anyMatch(id -> id == NodeLog.UNKNOWN)) {
      throw logs.get(0)
          .refusal(
              topology.name()
                  + " has "
                  + ids.length
                  + " nodes, but there are logs of "
                  + logs.size());
    }
    return new PeerGraph(topology, ids);
  }

  private static <T> T field(NodeLog log, String name, Function<JsonNode, T> reader) {
    try {
      return reader.apply(log.init().path(name));
    } catch (InvalidInputException e) {
      throw log.refusal("in \"" + name + "\", " + e.getMessage());
    }
  }

  /** Parallel links pair off in port order, but for those of a ring of two, which cross. */
  private static PeerGraph graph(List<NodeLog> logs) {
    Map<Long, Integer> nodes = new LinkedHashMap<>();
    logs.forEach(log -> nodes.put(log.id(), nodes.size()));
    Map<List<Integer>, Deque<Integer>> unpaired = new LinkedHashMap<>();
    Map<Integer, Integer> portsWithoutLog = new HashMap<>();
    List<Link> links = new ArrayList<>();
    for (int node = 0; node < logs.size(); node++) {
      List<Long> peers = logs.get(node).peers();
      for (int port = 0; port < peers.size(); port++) {
        int other = nodes.computeIfAbsent(peers.get(port), unused -> nodes.size());
        Deque<Integer> facing = unpaired.get(List.of(other, node));
        if (other >= logs.size()) {
          links.add(
              new Link(
                  node, port, other, portsWithoutLog.merge(other, 1, Integer::sum) - 1, false));
        } else if (facing == null || facing.isEmpty()) {
          unpaired.computeIfAbsent(List.of(node, other), unused -> new ArrayDeque<>()).add(port);
        } else {
          boolean crosses =
              logs.size() == 2 && peers.size() == 2 && logs.get(other).peers().size() == 2;
          links.add(
              new Link(
                  other, crosses ? facing.removeLast() : facing.removeFirst(), node, port, false));
        }
      }
    }
    unpaired.forEach(
        (ends, ports) -> {
          if (!ports.isEmpty()) {
            throw logs.get(ends.get(0))
                .refusal(
                    "port "
                        + ports.peek()
                        + " faces "
                        + logs.get(ends.get(1)).id()
                        + ", which has no port facing back");
          }
        });
    return new PeerGraph(
        new Topology("the logged network", nodes.size(), links, List.of()),
        nodes.keySet().stream().mapToLong(Long::longValue).toArray());
  }
}
