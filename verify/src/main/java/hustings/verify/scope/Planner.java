package hustings.verify.scope;

import static java.util.stream.Collectors.joining;

import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.network.Conditions;
import hustings.verify.Result;
import hustings.verify.prove.AssignmentProof;
import hustings.verify.prove.IdProof;
import hustings.verify.prove.RingProof;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills in what the options leave open, from what the algorithm declares. Under each fault model
 * the networks grow from the smallest, in as many id orders as are affordable, until none is.
 */
public final class Planner {
  private record Step(NetworkList networks, IdOrders ids, Plan.Stage stage) {
    boolean isEveryRing() {
      return networks.name().equals(RingProof.WORDS);
    }
  }

  /** The steps that were affordable under one fault model. */
  private record Reach(FaultModel faults, List<Step> steps) {
    Step last() {
      return steps.get(steps.size() - 1);
    }

    String networks() {
      return last().networks.name();
    }

    List<String> conditions() {
      return last().stage.sweep().conditions();
    }

    /** The id orders, which get fewer as the networks grow. */
    String ids() {
      if (last().isEveryRing()) {
        return last().ids.describe();
      }
      Map<String, Integer> mostNodes = new LinkedHashMap<>();
      steps.forEach(step -> mostNodes.put(step.ids.describe(), step.networks.last().nodes()));
      List<String> words = new ArrayList<>();
      mostNodes.forEach(
          (ids, nodes) ->
              words.add(
                  ids + (words.size() + 1 < mostNodes.size() ? " to " + nodes + " nodes" : "")));
      return String.join(", then ", words).replaceAll("(then \\d+ orders) of awkward ids", "$1");
    }

    boolean includes(Reach other) {
      return faults.includes(other.faults)
          && networks().equals(other.networks())
          && ids().equals(other.ids());
    }
  }

  private static final int MOST_NODES_IN_ALL_ORDERS = 7;

  /** One order, from which a proof speaks of all. */
  private static final IdOrders PROVED =
      new IdOrders(AssignmentProof.WORDS, AwkwardIds.ONE::orders);

  private final Algorithm<?, ?> algorithm;
  private final Networks kind;
  private final ScopeOptions options;
  private final CostModel costs;
  private final IdOrders allOrders;
  private final @Nullable NetworkList fixed;
  private final List<NetworkList> steps;
  private boolean failed;

  /**
   * Plans for an algorithm.
   *
   * @param kind the networks to choose from where none are given
   */
  public Planner(Algorithm<?, ?> algorithm, Networks kind, ScopeOptions options, CostModel costs) {
    this.algorithm = algorithm;
    this.kind = kind;
    this.options = options;
    this.costs = costs;
    allOrders =
        options.ids() == null && costs.isOrderEnough()
            ? new IdOrders(AssignmentProof.WORDS, AwkwardIds.ALL::orders)
            : AwkwardIds.ALL;
    fixed = options.fixedNetworks(algorithm, kind);
    steps = fixed == null ? StandardNetworks.steps(kind) : givenSteps(fixed);
  }

  private List<NetworkList> givenSteps(NetworkList given) {
    // The sweep refuses bad input, and says which networks it leaves out.
    Sweep whole =
        options
            .faults()
            .sweep(algorithm, given, Objects.requireNonNullElse(options.ids(), AwkwardIds.ONE));
    return given.only(algorithm.spec().networks()::accepts).named(whole.networks()).bySize();
  }

  /**
   * Makes the plan.
   *
   * @param withFaults add each fault that the algorithm survives and, unless the networks are
   *     fixed, samples of larger ones
   */
  public Plan plan(boolean withFaults) {
    Reach plain = reach(options.faults(), steps, true);
    List<NetworkList> reached =
        plain.steps.stream().filter(step -> !step.isEveryRing()).map(Step::networks).toList();
    List<Reach> faulty = new ArrayList<>();
    for (FaultModel faults :
        withFaults ? options.faults().survivedBy(algorithm.spec()) : List.<FaultModel>of()) {
      Reach reach = failed ? null : reach(faults, reached, false);
      if (reach != null && !reach.steps.isEmpty()) {
        faulty.removeIf(reach::includes);
        faulty.add(reach);
      }
    }
    List<Reach> all = Stream.concat(Stream.of(plain), faulty.stream()).toList();
    return new Plan(
        scope(plain, faulty),
        all.stream().flatMap(reach -> reach.steps.stream()).map(Step::stage).toList(),
        withFaults && fixed == null && !failed ? samples(all) : List.of());
  }

  private Reach reach(FaultModel faults, List<NetworkList> candidates, boolean asked) {
    List<IdOrders> choices =
        new ArrayList<>(
            options.ids() == null
                ? List.of(allOrders, AwkwardIds.FEW, AwkwardIds.ONE)
                : List.of(options.ids()));
    List<Step> taken = new ArrayList<>();
    for (NetworkList step : candidates) {
      NetworkList networks =
          step.only(
              topology ->
                  faults.fits(topology)
                      || (asked && (fixed != null || topology.lattice().isPresent())));
      if (networks.topologies().isEmpty() || failed) {
        continue;
      }
      int nodes = networks.last().nodes();
      boolean required = fixed != null || nodes <= 2 || (asked && costs.requires(networks.last()));
      if (nodes > MOST_NODES_IN_ALL_ORDERS) {
        choices.remove(allOrders);
      }
      boolean proved = false;
      if (!required || choices.size() > 1 || fixed == null) {
        CostModel.Estimate estimate =
            costs.estimate(
                faults.sweep(
                    algorithm,
                    NetworkList.of(networks.last()),
                    Objects.requireNonNullElse(options.ids(), AwkwardIds.FEW)),
                required);
        while (choices.size() > (required || estimate.failed() ? 1 : 0)
            && !estimate.affords(faults.sweep(algorithm, networks, choices.get(0)))) {
          choices.remove(0);
        }
        failed = estimate.failed() && fixed == null;
        proved = estimate.proved();
      }
      if (choices.isEmpty()) {
        break;
      }
      taken.add(
          new Step(
              networks,
              choices.get(0),
              new Plan.Stage(faults.sweep(algorithm, networks, choices.get(0)), proved)));
    }
    if (fixed == null && !failed && !taken.isEmpty()) {
      widen(faults, taken, asked);
    }
    return new Reach(faults, taken);
  }

  /** Goes on to every ring, or else to every id assignment, where a proof closes quickly. */
  private void widen(FaultModel faults, List<Step> taken, boolean asked) {
    if ((kind == Networks.ONE_WAY_RING || kind == Networks.RING) && faults.each().isEmpty()) {
      Step rings = proved(new RingProof(), faults, NetworkList.of("ring:4").named(RingProof.WORDS));
      if (rings != null) {
        taken.add(rings);
        return;
      }
    }
    for (int index = 0; asked && options.ids() == null && index < taken.size(); index++) {
      Step step = taken.get(index);
      Step whole =
          step.ids.equals(allOrders)
              ? step
              : proved(AssignmentProof.quick(), faults, step.networks);
      if (whole == null) {
        break;
      }
      taken.set(index, whole);
    }
  }

  private @Nullable Step proved(IdProof proof, FaultModel faults, NetworkList networks) {
    Sweep sweep = faults.sweep(algorithm, networks, PROVED);
    List<Result> results = costs.prove(proof, sweep);
    return results.isEmpty()
        ? null
        : new Step(networks, PROVED, new Plan.Stage(sweep, true, results));
  }

  /** Every network that some fault model did not reach in all id orders, and larger ones. */
  private List<Sweep> samples(List<Reach> reaches) {
    int covered = steps.size();
    for (Reach reach : reaches) {
      List<Step> whole = reach.steps.stream().filter(step -> step.ids.equals(allOrders)).toList();
      String name = whole.isEmpty() ? "" : whole.get(whole.size() - 1).networks.name();
      covered = Math.min(covered, 1 + steps.stream().map(NetworkList::name).toList().indexOf(name));
    }
    List<Sweep> samples = new ArrayList<>();
    Stream.concat(steps.stream().skip(covered), Stream.of(StandardNetworks.larger(kind)))
        .flatMap(step -> step.topologies().stream())
        .filter(topology -> !topology.links().isEmpty() && topology.nodes() > 1)
        .forEach(
            topology -> {
              IdOrders ids =
                  Objects.requireNonNullElse(
                      options.ids(), AwkwardIds.some(costs.sampledOrders(topology.nodes())));
              for (Conditions conditions :
                  options.faults().forSamples(algorithm.spec(), topology)) {
                samples.add(
                    new FaultModel(conditions).sweep(algorithm, NetworkList.of(topology), ids));
              }
            });
    NetworkList largest = NetworkList.of(steps.get(steps.size() - 1).last());
    int nodes = largest.last().nodes();
    // A few shuffles of many nodes leave most places without the winner.
    if (options.ids() == null
        && nodes > MOST_NODES_IN_ALL_ORDERS
        && costs.sampledOrders(nodes) > 1) {
      samples.add(
          0,
          new FaultModel(options.conditions())
              .sweep(algorithm, largest, IdOrders.parse("max-anywhere")));
    }
    return samples;
  }

  private String scope(Reach plain, List<Reach> faulty) {
    List<String> base = plain.conditions();
    List<String> parts =
        new ArrayList<>(List.of(algorithm.spec().name() + " on " + plain.networks(), plain.ids()));
    parts.addAll(base);
    List<String> shared =
        new ArrayList<>(faulty.isEmpty() ? List.of() : faulty.get(0).conditions());
    faulty.forEach(reach -> shared.retainAll(reach.conditions()));
    List<String> turns = new ArrayList<>();
    for (Reach reach : faulty) {
      List<String> words = new ArrayList<>(reach.conditions());
      words.removeAll(faulty.size() > 1 ? shared : base);
      words.removeIf(word -> base.contains(word) && words.size() > 1);
      turns.add(String.join(" and ", words) + " (" + extent(reach) + ")");
    }
    shared.removeAll(faulty.size() > 1 ? base : List.copyOf(shared));
    if (!turns.isEmpty()) {
      parts.add(
          "then"
              + shared.stream().map(word -> " on " + word).collect(joining())
              + (turns.size() > 1 ? ", in turn: " : " ")
              + String.join(", ", turns));
    }
    return String.join("; ", parts);
  }

  /** How far a fault model got, and the id orders there. Smaller networks had at least as many. */
  private String extent(Reach reach) {
    Step last = reach.last();
    if (last.isEveryRing()) {
      return "every size";
    }
    int nodes = last.networks.last().nodes();
    boolean whole = fixed != null || StandardNetworks.endsItsSize(kind, last.networks);
    return (whole ? "to " + nodes + " nodes" : "to " + (nodes - 1) + " nodes and some of " + nodes)
        + (last.ids.equals(AwkwardIds.FEW)
            ? ", 4+ id orders"
            : last.ids.equals(AwkwardIds.ONE) ? ", 1+ id orders" : "");
  }
}
