package hustings.verify.scope;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Conditions, some of which may take each of their values in turn. */
record FaultModel(Conditions conditions, Set<Sweep.Each> each) {
  private static final int MOST_NODES_DAMAGED = 8;

  FaultModel(Conditions conditions, Sweep.Each... each) {
    this(conditions, Set.of(each));
  }

  /**
   * Each fault that the algorithm survives, alone, since that keeps the states few enough to list.
   */
  List<FaultModel> survivedBy(Spec spec) {
    Conditions links = links(spec);
    List<FaultModel> models = new ArrayList<>();
    if (!links.fifo()) {
      models.add(new FaultModel(links));
    }
    for (Fault kind : Fault.COUNTED) {
      if (spec.survives(kind)) {
        Budget one = Budget.of(kind, 1);
        models.add(
            new FaultModel(links.with(kind == Fault.RECOVERY ? one.with(Fault.CRASH, 1) : one)));
      }
    }
    if (spec.survives(Fault.CHANGE)) {
      // It takes two for a link to come back.
      models.add(new FaultModel(links.with(Budget.of(Fault.CHANGE, 2))));
    }
    if (spec.survives(Fault.PRIOR_DAMAGE)) {
      models.add(new FaultModel(links, Sweep.Each.DOWN));
      models.add(new FaultModel(links, Sweep.Each.CRASHED));
    }
    if (spec.knows(Knowledge.FAILED_LEADER)) {
      models.add(new FaultModel(links, Sweep.Each.FAILED));
    }
    return models.stream()
        .map(
            model ->
                new FaultModel(
                    model.conditions,
                    Set.copyOf(Stream.concat(each.stream(), model.each.stream()).toList())))
        .toList();
  }

  /** No faults, and then many at once, so that a few runs meet them in many places. */
  List<Conditions> forSamples(Spec spec, Topology topology) {
    int nodes = topology.nodes();
    Conditions links = links(spec);
    List<Conditions> all = new ArrayList<>(List.of(conditions));
    Budget many =
        Budget.of(
            kind ->
                !spec.survives(kind)
                    ? 0
                    : kind == Fault.DUPLICATE ? 2 * nodes : kind == Fault.CHANGE ? 3 : 2);
    all.add(links.with(many.allows(Fault.RECOVERY) ? many.with(Fault.CRASH, 2) : many));
    if (spec.survives(Fault.PRIOR_DAMAGE)) {
      all.add(links.with(Damage.crashedNode(nodes / 2)));
      all.add(links.with(Damage.downLink(topology.links().size() / 2)));
    }
    if (spec.knows(Knowledge.FAILED_LEADER)) {
      all.add(links.with(Damage.failedLeader(nodes / 2)));
    }
    return all.stream().distinct().toList();
  }

  /**
   * Damage needs a link and a node to spare. It is tried in every place, so only where those are
   * few.
   */
  boolean fits(Topology topology) {
    return !isDamaged()
        || (topology.nodes() > 1
            && !topology.links().isEmpty()
            && topology.nodes() <= MOST_NODES_DAMAGED);
  }

  boolean isDamaged() {
    return each.stream().anyMatch(what -> what != Sweep.Each.STARTER);
  }

  /** Whether every execution under another model is one under this too. */
  boolean includes(FaultModel other) {
    Budget mine = conditions.budget();
    Budget theirs = other.conditions.budget();
    return each.equals(other.each)
        && conditions.with(theirs).equals(other.conditions)
        && Fault.COUNTED.stream().allMatch(kind -> mine.get(kind) >= theirs.get(kind));
  }

  Sweep sweep(Algorithm<?, ?> algorithm, NetworkList networks, IdOrders ids) {
    return new Sweep(algorithm, networks.name(), networks.topologies(), ids, conditions, each);
  }

  private Conditions links(Spec spec) {
    return spec.survives(Fault.REORDERING) ? conditions.unordered() : conditions;
  }
}
