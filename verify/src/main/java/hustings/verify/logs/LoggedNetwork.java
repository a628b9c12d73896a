package hustings.verify.logs;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.Spec;
import hustings.model.network.Actor;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Selection;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Answer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The configuration that the {@code init} lines describe, and each node's lines. */
final class LoggedNetwork {
  private final Spec spec;
  private final Map<Long, NodeLog> logs = new HashMap<>();
  private final long[] ids;
  private final Topology laidOut;
  private final Configuration configuration;
  private final List<List<LogLine>> entries;

  LoggedNetwork(Algorithm<?, ?> reference, List<NodeLog> all, Conditions conditions) {
    spec = reference.spec();
    all.forEach(log -> logs.put(log.id(), log));
    PeerGraph layout = PeerGraph.of(spec, all);
    ids = layout.ids();
    laidOut = layout.topology();
    for (int node = 0; node < ids.length; node++) {
      requirePeers(node);
    }
    List<Integer> absent = nodes(node -> says(node, "joins"));
    List<Integer> crashed = nodes(node -> !says(node, "joins") && wasCrashed(node));
    List<Integer> down = downLinks(crashed);
    // Where links come and go, one that is down was never part of the network as laid out.
    boolean spare = spec.networks() == Networks.ANY;
    Damage damage =
        new Damage(nodes(node -> says(node, "failed")), crashed, absent, spare ? List.of() : down);
    configuration =
        new Configuration(
            reference,
            spare ? withSpare(down) : laidOut,
            ids,
            conditions.with(damage).with(selection(all.get(0), conditions.selection())));
    JsonNode members = Wire.value(Arrays.stream(ids).sorted().boxed().toList());
    List<List<LogLine>> lines = new ArrayList<>();
    for (int node = 0; node < ids.length; node++) {
      NodeLog log = log(node);
      lines.add(log == null ? List.of() : log.entries());
      if (log != null) {
        requireKnowledge(log, Actor.initial(configuration, node).self(), members);
      }
    }
    entries = lines;
  }

  Configuration configuration() {
    return configuration;
  }

  /** None for a node that had crashed before the election. */
  List<LogLine> entries(int node) {
    return entries.get(node);
  }

  /** A log's own parameters stand unless they are set. */
  private Selection selection(NodeLog log, Selection given) {
    Selection selection = given;
    for (String name : spec.parameters().keySet()) {
      JsonNode value = log.init().path("parameters").path(name);
      if (value.isIntegralNumber()
          && given.settings().stream().noneMatch(setting -> setting.name().equals(name))) {
        selection = selection.set(name, value.longValue());
      }
    }
    return selection;
  }

  private @Nullable NodeLog log(int node) {
    return logs.get(ids[node]);
  }

  private boolean says(int node, String flag) {
    NodeLog log = log(node);
    return log != null && log.init().path(flag).booleanValue();
  }

  private boolean seesDown(int node, int port) {
    NodeLog log = log(node);
    return log == null || log.downAtFirst().contains(port);
  }

  /** It has no log, or its log begins with a link up that the other end first saw down. */
  private boolean wasCrashed(int node) {
    return log(node) == null
        || IntStream.range(0, laidOut.ports(node))
            .anyMatch(
                port -> {
                  int other = laidOut.neighbour(node, port);
                  return !seesDown(node, port)
                      && !says(other, "joins")
                      && seesDown(other, laidOut.farPort(node, port));
                });
  }

  private List<Integer> nodes(IntPredicate chosen) {
    return IntStream.range(0, ids.length).filter(chosen).boxed().toList();
  }

  private List<Integer> downLinks(List<Integer> crashed) {
    return IntStream.range(0, laidOut.links().size())
        .filter(
            index -> {
              Link link = laidOut.links().get(index);
              return seesDown(link.a(), link.portA())
                  && !crashed.contains(link.a())
                  && !crashed.contains(link.b());
            })
        .boxed()
        .toList();
  }

  private Topology withSpare(List<Integer> down) {
    if (down.isEmpty()) {
      return laidOut;
    }
    List<Link> links = new ArrayList<>(laidOut.links());
    for (int index : down) {
      Link link = links.get(index);
      links.set(index, new Link(link.a(), link.portA(), link.b(), link.portB(), true));
    }
    return new Topology(laidOut.name(), ids.length, links, List.of());
  }

  private void requirePeers(int node) {
    NodeLog log = log(node);
    if (log == null) {
      return;
    }
    List<Long> peers =
        IntStream.range(0, laidOut.ports(node))
            .mapToObj(port -> ids[laidOut.neighbour(node, port)])
            .toList();
    for (int port = 0; port < Math.max(peers.size(), log.peers().size()); port++) {
      if (peers.size() != log.peers().size()
          || (log.peers().get(port) != NodeLog.UNKNOWN
              && !log.peers().get(port).equals(peers.get(port)))) {
        throw log.refusal("by the other logs, the node's \"peers\" should be " + peers);
      } else if (!logs.containsKey(peers.get(port)) && !log.downAtFirst().contains(port)) {
        throw PeerGraph.missing(log, peers.get(port));
      }
    }
  }

  /** A node that knew something else than the reference's would be reported for the wrong thing. */
  private void requireKnowledge(NodeLog log, Node self, JsonNode members) {
    requireIfGiven(log, "members", members);
    configuration
        .parameters()
        .forEach(
            (name, value) -> {
              JsonNode logged = log.init().path("parameters").get(name);
              if (logged != null && !Answer.sameValue(logged, Wire.value(value))) {
                throw log.refusal(
                    "the parameter " + name + " is " + value + " by --set or by another log");
              }
            });
    if (spec.knows(Knowledge.DIAMETER)) {
      requireIfGiven(log, "diameter", Wire.value(self.diameter()));
    }
    if (spec.knows(Knowledge.TREE)) {
      requireIfGiven(log, "parent", Wire.value(self.parent()));
      requireIfGiven(log, "children", Wire.value(self.children()));
    }
  }

  private static void requireIfGiven(NodeLog log, String field, JsonNode known) {
    if (log.init().has(field) && !Answer.sameValue(known, log.init().get(field))) {
      throw log.refusal("in the network that the logs describe, \"" + field + "\" is " + known);
    }
  }
}
