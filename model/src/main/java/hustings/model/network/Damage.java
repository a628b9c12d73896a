package hustings.model.network;

import java.util.List;

/**
 * What is already wrong, or missing, before the election begins. Only the neighbours know.
 *
 * @param failed old leaders: they still relay, but never start and cannot win
 * @param crashed nodes that have crashed
 * @param absent nodes that are not there, but may join
 * @param downLinks links, by index, that are down
 */
public record Damage(
    List<Integer> failed, List<Integer> crashed, List<Integer> absent, List<Integer> downLinks) {
  public static final Damage NONE = new Damage(List.of(), List.of(), List.of(), List.of());

  public static Damage failedLeader(int node) {
    return new Damage(List.of(node), List.of(), List.of(), List.of());
  }

  public static Damage crashedNode(int node) {
    return new Damage(List.of(), List.of(node), List.of(), List.of());
  }

  public static Damage downLink(int link) {
    return new Damage(List.of(), List.of(), List.of(), List.of(link));
  }
}
