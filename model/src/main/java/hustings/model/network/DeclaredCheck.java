package hustings.model.network;

import hustings.model.NodeState;
import hustings.model.Nodes;
import hustings.model.Requirement;
import hustings.model.topology.Topology;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a world to a property that the algorithm declares. */
final class DeclaredCheck implements Property.StateCheck {
  final Property property;
  private final Requirement<NodeState> requirement;

  DeclaredCheck(Requirement<NodeState> requirement) {
    this.requirement = requirement;
    Property.Kind kind =
        switch (requirement.when()) {
          case ALWAYS -> Property.Kind.ALWAYS;
          case EVENTUALLY -> Property.Kind.ONCE_SETTLED;
          case SOMETIMES -> Property.Kind.SOMETIMES;
        };
    property = new Property(requirement.name(), kind, Property.Reads.STATES, this, null);
  }

  @Override
  public @Nullable Violation on(Opinions opinions) {
    // Like the built-in ones, it is owed only once there has been an election.
    if (requirement.when() == Requirement.When.EVENTUALLY && !Referee.isEngaged(opinions.world)) {
      return null;
    }
    Supplier<Boolean> test = () -> requirement.test().test(new View(opinions.world));
    try {
      String where =
          requirement.when() == Requirement.When.ALWAYS
              ? "in this state"
              : "when the network has settled";
      return Handlers.watched("the property " + requirement.name(), test)
          ? null
          : new Violation(property, "it is false " + where, List.of());
    } catch (Throwable e) {
      return new Violation(
          Property.EXCEPTION,
          "the property " + requirement.name() + " threw " + Handlers.blame(e, test),
          List.of());
    } finally {
      opinions.world.configuration().shared().requireUnchanged();
    }
  }

  private record View(World world) implements Nodes<NodeState> {
    @Override
    public int size() {
      return world.configuration().nodes();
    }

    @Override
    public long id(int node) {
      return world.configuration().id(node);
    }

    @Override
    public boolean isLive(int node) {
      return world.actor(node).isLive();
    }

    @Override
    public NodeState state(int node) {
      if (!isLive(node)) {
        throw new IllegalArgumentException("node " + node + " is not live, so it has no state");
      }
      return world.actor(node).state();
    }

    @Override
    public boolean reaches(int from, int to) {
      Topology topology = world.configuration().topology();
      for (int port = 0; port < topology.ports(to); port++) {
        if (topology.neighbour(to, port) == from && world.channel(to, port).carries()) {
          return true;
        }
      }
      return false;
    }

    @Override
    public long parameter(String name) {
      return world.configuration().parameter(name);
    }
  }
}
