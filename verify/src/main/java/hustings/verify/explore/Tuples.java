package hustings.verify.explore;

import hustings.model.network.Channel;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns worlds into tuples and back, and tuples into their images under a symmetry. */
final class Tuples {
  private final Tables tables;
  private final Symmetry symmetry;
  private final Automorphisms group;
  private final Slot<List<Channel>, Cell<List<Channel>>> links = Tables.plainSlot(0);
  private final Map<Cell<List<Channel>>, List<Cell<List<Channel>>>> linkImages = new HashMap<>();

  Tuples(Tables tables, Symmetry symmetry) {
    this.tables = tables;
    this.symmetry = symmetry;
    group = symmetry.group;
  }

  Tuple of(World world) {
    ActorCell[] actors = new ActorCell[tables.nodes];
    Arrays.setAll(actors, node -> tables.actors.get(node).intern(world.actor(node)));
    List<Channel> empty =
        world.snapshot().sites().stream().flatMap(site -> site.channels().stream()).toList();
    return new Tuple(actors, tables.globalsValues.intern(world.globals()), links.intern(empty));
  }

  World world(Tuple tuple) {
    Topology topology = tables.configuration.topology();
    List<Site> sites = new ArrayList<>();
    for (int node = 0; node < tables.nodes; node++) {
      sites.add(
          new Site(
              tuple.actors[node].value,
              tuple.links.value.subList(
                  topology.end(node, 0), topology.end(node, topology.ports(node)))));
    }
    return World.of(tables.configuration, new Snapshot(sites, tuple.globals.value));
  }

  Tuple image(Tuple tuple, int permutation) {
    if (permutation == Automorphisms.IDENTITY) {
      return tuple;
    }
    ActorCell[] actors = new ActorCell[tables.nodes];
    for (int node = 0; node < actors.length; node++) {
      actors[group.node(permutation, node)] = symmetry.images.of(tuple.actors[node])[permutation];
    }
    return new Tuple(
        actors,
        symmetry.images.of(tuple.globals, permutation),
        images(tuple.links).get(permutation));
  }

  /** The distinct images, each with a permutation that gives it. */
  Map<Tuple, Integer> images(Tuple tuple) {
    Map<Tuple, Integer> images = new LinkedHashMap<>();
    for (int each = 0; each < permutations(tuple); each++) {
      images.putIfAbsent(image(tuple, each), each);
    }
    return images;
  }

  private int permutations(Tuple tuple) {
    return symmetry.hasImages(tuple.owedStart() >= 0, tuple.globals.value) ? group.size : 1;
  }

  private List<Cell<List<Channel>>> images(Cell<List<Channel>> cell) {
    return linkImages.computeIfAbsent(
        cell,
        key ->
            IntStream.range(0, group.size)
                .mapToObj(each -> links.intern(group.byEnd(each, key.value)))
                .toList());
  }

  /** The permutations that give the least image, which stands for them all. */
  int[] toLeast(Tuple tuple) {
    int[] least = new int[permutations(tuple)];
    if (least.length == 1) {
      return least;
    }
    ActorCell[][] actors = new ActorCell[tables.nodes][];
    for (int node = 0; node < actors.length; node++) {
      actors[node] = symmetry.images.of(tuple.actors[node]);
    }
    int ties = 1;
    for (int each = 1; each < group.size; each++) {
      int order = compare(tuple, actors, each, least[0]);
      ties = order < 0 ? 0 : ties;
      if (order <= 0) {
        least[ties++] = each;
      }
    }
    return Arrays.copyOf(least, ties);
  }

  private int compare(Tuple tuple, ActorCell[][] actors, int one, int other) {
    for (int node = 0; node < actors.length; node++) {
      int order =
          actors[group.source(one, node)][one].id - actors[group.source(other, node)][other].id;
      if (order != 0) {
        return order;
      }
    }
    int order =
        symmetry.images.of(tuple.globals, one).id - symmetry.images.of(tuple.globals, other).id;
    return order != 0 ? order : images(tuple.links).get(one).id - images(tuple.links).get(other).id;
  }
}
