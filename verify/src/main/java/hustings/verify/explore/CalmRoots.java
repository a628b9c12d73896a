package hustings.verify.explore;

import hustings.model.network.Channel;
import hustings.model.network.Event;
import hustings.model.network.Snapshot;
import hustings.model.network.Storm;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The states in which the calm can begin, grouped by what is broken: those groups share no state.
 */
final class CalmRoots {
  /** A state in which the calm has just begun, and the way there. */
  private record Root(World world, Supplier<List<Event>> path) {}

  private final StormRules rules;
  private final Automorphisms group;
  private final boolean upToSymmetry;
  private final Map<List<Boolean>, Map<Snapshot, Root>> groups = new LinkedHashMap<>();
  private final Map<List<Boolean>, int[]> toLeastDamage = new HashMap<>();

  private CalmRoots(StormRules rules, boolean upToSymmetry) {
    this.rules = rules;
    this.upToSymmetry = upToSymmetry;
    group = rules.symmetry.group;
  }

  /**
   * Finds them.
   *
   * @param kept if given, one root stands for its images, and one kind of damage for its own
   */
  static List<Roots> of(StormSearch storm, @Nullable Representatives kept) {
    List<Roots> all = new ArrayList<>();
    find(storm, kept != null)
        .forEach(
            (working, roots) ->
                all.add(
                    new Roots(
                        roots.values().stream().map(Root::world).toList(),
                        root -> wayTo(storm, root.snapshot()),
                        kept == null
                            ? null
                            : kept.keeping(
                                each -> kept.group.byEnd(each, working).equals(working)))));
    return all;
  }

  /** Only a counterexample needs it, so the images that were left out are found again. */
  private static List<Event> wayTo(StormSearch storm, Snapshot root) {
    return find(storm, false).values().stream()
        .flatMap(roots -> Stream.ofNullable(roots.get(root)))
        .findFirst()
        .orElseThrow(Symmetry.BrokenException::new)
        .path
        .get();
  }

  private static Map<List<Boolean>, Map<Snapshot, Root>> find(
      StormSearch storm, boolean upToSymmetry) {
    CalmRoots roots = new CalmRoots(storm.rules, upToSymmetry);
    long calmFrom = storm.rules.tables.configuration.conditions().terms().calmFrom();
    for (StormState state : storm.firsts) {
      if (state.tuple.owedStart() < 0
          && Arrays.stream(state.tuple.actors).allMatch(actor -> actor.term <= calmFrom)
          && Storm.searchEnds(storm.rules.tuples.world(state.tuple))) {
        storm.rules.tuples.images(state.tuple).forEach((image, by) -> roots.add(state, image, by));
      }
    }
    return roots.groups;
  }

  private void add(StormState state, Tuple image, int permutation) {
    World world = rules.tuples.world(image);
    for (List<Event> cuts : StormRules.cuts(world)) {
      List<Event> events = new ArrayList<>(cuts);
      events.add(new Event.Calm());
      World calm = StormRules.after(world, events);
      for (int node = Storm.nextLeftOut(calm); node >= 0; node = Storm.nextLeftOut(calm)) {
        events.add(new Event.LeaveOut(node));
        calm.apply(new Event.LeaveOut(node));
      }
      Snapshot snapshot = calm.snapshot();
      List<Boolean> working =
          snapshot.sites().stream()
              .flatMap(site -> site.channels().stream())
              .map(Channel::carries)
              .toList();
      if (!upToSymmetry || isLeast(working, image)) {
        Supplier<List<Event>> path =
            () ->
                Stream.concat(state.path(rules, permutation, null).stream(), events.stream())
                    .toList();
        groups
            .computeIfAbsent(working, key -> new LinkedHashMap<>())
            .putIfAbsent(snapshot, new Root(calm, path));
      }
    }
  }

  /** Whether no image has lesser damage, or the same damage and lesser nodes. */
  private boolean isLeast(List<Boolean> working, Tuple tuple) {
    int[] keeping = toLeastDamage.computeIfAbsent(working, this::toLeast);
    return keeping[0] == Automorphisms.IDENTITY
        && Arrays.stream(keeping)
            .allMatch(
                each ->
                    Arrays.compare(
                            rules.tuples.image(tuple, each).actors,
                            tuple.actors,
                            (one, other) -> one.id - other.id)
                        >= 0);
  }

  private int[] toLeast(List<Boolean> working) {
    List<String> images =
        IntStream.range(0, group.size)
            .mapToObj(each -> group.byEnd(each, working).toString())
            .toList();
    String least = Collections.min(images);
    return IntStream.range(0, group.size).filter(each -> images.get(each).equals(least)).toArray();
  }
}
