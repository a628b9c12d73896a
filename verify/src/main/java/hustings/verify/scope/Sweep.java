package hustings.verify.scope;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Topology;
import hustings.verify.Scopes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Every combination of some networks, id orders and conditions, numbered from 0. */
public final class Sweep {
  /** A condition that takes each of its values in turn. */
  public enum Each {
    STARTER("each node as the only starter"),
    FAILED("each node as the failed leader"),
    CRASHED("each node already crashed"),
    DOWN("each link already down");

    private final String words;

    Each(String words) {
      this.words = words;
    }

    private String words(Spec spec) {
      return this == STARTER && spec.startsAll() ? Scopes.starters(spec, "each node") : words;
    }
  }

  private record Part(Topology topology, Indexed<long[]> orders, List<Conditions> conditions) {}

  private final Algorithm<?, ?> algorithm;
  private final TreeMap<Long, Part> partsByFirstIndex = new TreeMap<>();
  private final String networks;
  private final IdOrders ids;
  private final List<String> conditions;
  private long size;

  /**
   * Lays out the sweep. Of several networks, it leaves out those that the algorithm does not
   * accept.
   *
   * @param name what the user calls the networks
   * @throws InvalidInputException if the parts do not fit together, or nothing is left
   */
  public Sweep(
      Algorithm<?, ?> algorithm,
      String name,
      List<Topology> topologies,
      IdOrders ids,
      Conditions conditions,
      Set<Each> each) {
    this.algorithm = algorithm;
    Spec spec = algorithm.spec();
    List<Topology> accepted = topologies.stream().filter(spec.networks()::accepts).toList();
    // With none accepted, the first configuration says why.
    for (Topology given : accepted.isEmpty() ? topologies : accepted) {
      Topology topology =
          conditions.budget().allows(Fault.CHANGE) && spec.networks() == Networks.ANY
              ? given.withAllSpareLinks()
              : given;
      boolean rotatable =
          topology.isRing()
              && !spec.knows(Knowledge.TREE)
              && conditions.starters().mode() != Starters.Mode.LISTED
              && conditions.damage().equals(Damage.NONE);
      Part part =
          new Part(
              topology, ids.orders(topology.nodes(), rotatable), vary(topology, conditions, each));
      if (!part.conditions().isEmpty()) {
        partsByFirstIndex.put(size, part);
        // Bad input is refused now, not part-way through.
        Configuration unused = get(size);
        size += part.orders().size() * part.conditions().size();
      }
    }
    if (size == 0) {
      throw new InvalidInputException("there is nothing to check on " + name);
    }
    networks =
        accepted.size() < topologies.size()
            ? name + " (each that is " + spec.networks().phrase() + ")"
            : name;
    this.ids = ids;
    this.conditions = describe(get(0).conditions(), conditions.damage(), each);
  }

  public long size() {
    return size;
  }

  public Configuration get(long index) {
    Map.Entry<Long, Part> entry = Objects.requireNonNull(partsByFirstIndex.floorEntry(index));
    Part part = entry.getValue();
    long offset = index - entry.getKey();
    int variants = part.conditions().size();
    return new Configuration(
        algorithm,
        part.topology(),
        part.orders().get(offset / variants),
        part.conditions().get((int) (offset % variants)));
  }

  /** The first configuration on each network. The scope says how the others follow from them. */
  public List<Configuration> firstOnEachNetwork() {
    return partsByFirstIndex.keySet().stream().map(this::get).toList();
  }

  /** The whole sweep in words. */
  public String scope() {
    return algorithm.spec().name()
        + " on "
        + networks
        + "; "
        + ids.describe()
        + "; "
        + String.join("; ", conditions);
  }

  /** The networks in words. */
  public String networks() {
    return networks;
  }

  /** The starters, links and faults in words. */
  public List<String> conditions() {
    return conditions;
  }

  /** How many id orders the network of a configuration has. */
  public long orders(long index) {
    return Objects.requireNonNull(partsByFirstIndex.floorEntry(index)).getValue().orders().size();
  }

  /** The most id orders on any one network. */
  public long mostOrders() {
    return partsByFirstIndex.values().stream()
        .mapToLong(part -> part.orders().size())
        .max()
        .orElseThrow();
  }

  private static List<Conditions> vary(Topology topology, Conditions base, Set<Each> each) {
    List<Conditions> all = List.of(base);
    for (Each what : sorted(each)) {
      List<Conditions> next = new ArrayList<>();
      for (Conditions conditions : all) {
        int count = what == Each.DOWN ? topology.links().size() : topology.nodes();
        for (int index = 0; index < count; index++) {
          next.add(set(conditions, what, List.of(index)));
        }
      }
      all = next;
    }
    return each.isEmpty() ? all : all.stream().filter(Sweep::startersCanStart).toList();
  }

  private static Conditions set(Conditions conditions, Each what, List<Integer> one) {
    Damage old = conditions.damage();
    return switch (what) {
      case STARTER -> conditions.with(Starters.of(one));
      case FAILED -> conditions.with(new Damage(one, old.crashed(), old.absent(), old.downLinks()));
      case CRASHED -> conditions.with(new Damage(old.failed(), one, old.absent(), old.downLinks()));
      case DOWN -> conditions.with(new Damage(old.failed(), old.crashed(), old.absent(), one));
    };
  }

  private static boolean startersCanStart(Conditions conditions) {
    Damage damage = conditions.damage();
    return conditions.starters().nodes().stream()
        .noneMatch(node -> damage.failed().contains(node) || damage.crashed().contains(node));
  }

  private static Set<Each> sorted(Set<Each> each) {
    return each.isEmpty() ? each : EnumSet.copyOf(each);
  }

  private List<String> describe(Conditions first, Damage damage, Set<Each> each) {
    List<String> parts = new ArrayList<>();
    if (!each.contains(Each.STARTER)) {
      parts.add(Scopes.starters(algorithm.spec(), first.starters()));
    }
    sorted(each).forEach(what -> parts.add(what.words(algorithm.spec())));
    parts.addAll(Scopes.faults(algorithm, first));
    parts.addAll(Scopes.damage(damage));
    return List.copyOf(parts);
  }
}
