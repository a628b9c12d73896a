package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Node;
import hustings.model.topology.Coordinates;
import hustings.model.topology.Lattice;
import hustings.verify.json.Fields;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.LatticeJson;
import hustings.verify.protocol.NodeStatus;
import java.util.List;
import java.util.Objects;
import java.util.OptionalInt;

/** A node that knows what its {@code init} line says. */
record InitNode(Init init, NodeStatus status) implements Node {

  @Override
  public long id() {
    return init.id();
  }

  @Override
  public int ports() {
    return init.peers().size();
  }

  @Override
  public boolean isUp(int port) {
    return !status.down().contains(Objects.checkIndex(port, ports()));
  }

  @Override
  public int size() {
    return init.members().size();
  }

  @Override
  public int diameter() {
    return extra("diameter").intValue();
  }

  @Override
  public long neighbour(int port) {
    return init.peers().get(port);
  }

  @Override
  public List<Long> members() {
    return init.members();
  }

  @Override
  public Lattice lattice() {
    return new Lattice(
        LatticeJson.shape(extra("lattice")), extra("lattice").path("size").intValue());
  }

  @Override
  public Coordinates coordinates() {
    return LatticeJson.coordinates(extra("coordinates"));
  }

  @Override
  public OptionalInt parent() {
    JsonNode port = extra("parent");
    return port.isNull() ? OptionalInt.empty() : OptionalInt.of(port.intValue());
  }

  @Override
  public List<Integer> children() {
    return extra("children").valueStream().map(JsonNode::intValue).toList();
  }

  @Override
  public boolean failed() {
    return init.extras().path("failed").booleanValue();
  }

  private JsonNode extra(String name) {
    if (!init.extras().has(name)) {
      throw new IllegalStateException("the reference's nodes do not know their " + name);
    }
    return init.extras().get(name);
  }

  @Override
  public long parameter(String name) {
    return Fields.whole(extra("parameters"), name);
  }
}
