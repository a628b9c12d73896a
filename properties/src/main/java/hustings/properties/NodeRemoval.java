package hustings.properties;

import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A smaller network, made by taking out a run of nodes. It carries over whatever named the rest.
 *
 * @param first the first node taken out
 * @param width how many; 0 if only links went
 */
record NodeRemoval(Topology before, Topology after, int first, int width) {
  static final int GONE = -1;

  static int renumber(int node, int first, int width) {
    return node < first ? node : node < first + width ? GONE : node - width;
  }

  List<Long> ids(List<Long> ids) {
    List<Long> rest = new ArrayList<>(ids);
    rest.subList(first, first + width).clear();
    return rest;
  }

  Conditions conditions(Conditions conditions) {
    Damage old = conditions.damage();
    Damage damage =
        new Damage(
            nodes(old.failed()),
            nodes(old.crashed()),
            nodes(old.absent()),
            old.downLinks().stream().flatMap(link -> sameLink(link).boxed()).toList());
    Starters starters = conditions.starters();
    if (starters.mode() != Starters.Mode.LISTED) {
      return conditions.with(damage);
    }
    List<Integer> left = nodes(starters.nodes());
    return conditions
        .with(damage)
        .with(Starters.of(left.isEmpty() ? List.of(first % after.nodes()) : left));
  }

  private List<Integer> nodes(List<Integer> nodes) {
    return nodes.stream()
        .map(node -> renumber(node, first, width))
        .filter(node -> node != GONE)
        .toList();
  }

  private IntStream sameLink(int index) {
    Link link = before.links().get(index);
    int a = renumber(link.a(), first, width);
    int b = renumber(link.b(), first, width);
    return IntStream.range(0, a == GONE ? 0 : after.ports(a))
        .filter(port -> after.neighbour(a, port) == b)
        .map(port -> after.linkIndex(a, port))
        .limit(1);
  }
}
