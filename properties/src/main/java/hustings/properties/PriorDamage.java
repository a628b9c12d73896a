package hustings.properties;

import hustings.model.network.Damage;
import hustings.model.topology.Topology;
import hustings.verify.Scopes;
import hustings.verify.scope.Sweep.Each;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;

/** The damage that every trial begins with: some fixed, and some at a random node or link. */
record PriorDamage(Damage fixed, Set<Each> anywhere) {
  Damage draw(Random random, Topology topology) {
    // A lone node is spared, since someone has to start.
    int nodes = topology.nodes() > 1 ? topology.nodes() : 0;
    return new Damage(
        plus(fixed.failed(), Each.FAILED, nodes, random),
        plus(fixed.crashed(), Each.CRASHED, nodes, random),
        fixed.absent(),
        plus(fixed.downLinks(), Each.DOWN, topology.links().size(), random));
  }

  private List<Integer> plus(List<Integer> given, Each kind, int choices, Random random) {
    return anywhere.contains(kind) && choices > 0
        ? Stream.concat(given.stream(), Stream.of(random.nextInt(choices))).distinct().toList()
        : given;
  }

  List<String> describe() {
    List<String> parts = new ArrayList<>(Scopes.damage(fixed));
    if (anywhere.contains(Each.FAILED)) {
      parts.add("a random failed leader");
    }
    if (anywhere.contains(Each.CRASHED)) {
      parts.add("a random node crashed beforehand");
    }
    if (anywhere.contains(Each.DOWN)) {
      parts.add("a random link down beforehand");
    }
    return parts;
  }
}
