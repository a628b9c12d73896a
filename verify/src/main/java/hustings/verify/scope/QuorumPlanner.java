package hustings.verify.scope;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.model.network.Property;
import hustings.model.network.Quorum;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.network.Timing;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Plans the check of an election that counts on a quorum. Three nodes are the fewest on which a
 * majority differs from all, and the most live ones for which the calm is affordable.
 */
public final class QuorumPlanner {
  private final Algorithm<?, ?> algorithm;
  private final Spec spec;
  private final ScopeOptions options;
  private final NetworkList networks;
  private final List<Plan.Stage> stages = new ArrayList<>();

  public QuorumPlanner(Algorithm<?, ?> algorithm, ScopeOptions options) {
    this.algorithm = algorithm;
    this.options = options;
    spec = algorithm.spec();
    networks =
        options.networks() != null
            ? options.networks()
            : network(options.ids() == null ? 3 : options.ids().nodes().orElse(3));
  }

  /** The conditions of a check with no options. */
  public static Conditions usual(Spec spec) {
    Conditions all =
        Conditions.DEFAULT.with(Starters.ALL).withFifo(!spec.survives(Fault.REORDERING));
    return switch (spec.leadership()) {
      case PER_TERM ->
          all.with(Links.LOSSY)
              .withEarlyTimeouts()
              .with(Terms.USUAL)
              .with(restart().with(Fault.CUT, spec.survives(Fault.CUT) ? 1 : 0));
      // It depends on time, which early timeouts would take away.
      case EXCLUSIVE -> all.with(Timing.PUNCTUAL.withDelay(1).withDrift(5));
      case FINAL, EVENTUAL -> all;
    };
  }

  private static Budget restart() {
    return Budget.of(Fault.CRASH, 1).with(Fault.RECOVERY, 1);
  }

  private NetworkList network(int nodes) {
    boolean ring = spec.networks() == Networks.RING || spec.networks() == Networks.ONE_WAY_RING;
    return NetworkList.of(
        spec.networks() == Networks.HIVE ? "hive:1" : (ring ? "ring:" : "complete:") + nodes);
  }

  public Plan plan() {
    Conditions asked = options.conditions();
    boolean plain = options.networks() == null && options.ids() == null && !options.faultsGiven();
    IdOrders one = Objects.requireNonNullElse(options.ids(), AwkwardIds.ONE);
    List<String> more = new ArrayList<>();
    Conditions safety =
        spec.leadership() == Leadership.EVENTUAL || spec.leadership() == Leadership.FINAL
            ? null
            : safetyOnly(asked);
    if (spec.hasTerms() && safety != null && options.networks() == null && options.ids() == null) {
      Conditions oneTerm =
          safety
              .with(new Terms(1, 1, asked.terms().settleWithin()))
              .with(asked.budget().with(Fault.CUT, 0));
      add(networks, AwkwardIds.FEW, oneTerm);
      more.add("safety in 1 term for 4+ orders of awkward ids");
      if (plain && network(4).last().isComplete()) {
        // With three nodes, one vote beside a candidate's own is a majority, however it is counted.
        add(network(4), one, oneTerm.with(Budget.NONE));
        more.add("on " + network(4).name() + " with no crash");
      }
    }
    Sweep main =
        add(
            networks,
            spec.hasTerms() || options.networks() != null || options.ids() != null
                ? one
                : AwkwardIds.FEW,
            asked);
    if (plain && main.get(0).properties().judgesTerms() && network(4).last().isComplete()) {
      more.addAll(addThreeOfFour(asked));
    }
    if (!spec.hasTerms() && !options.faultsGiven()) {
      more.addAll(addFaultsInTurn(one, asked, safety));
    }
    String also =
        more.isEmpty()
            ? ""
            : spec.hasTerms()
                ? "; also " + String.join(", and ", more)
                : "; then in turn, for one id order: " + String.join(", ", more);
    return new Plan(main.scope() + also, stages, plain ? samples(asked, 4, 5, 7) : List.of());
  }

  /**
   * Adds settling where a majority is three, and gives it in words. One node is down, which keeps
   * the calm small; but never one that the election cannot do without.
   */
  private List<String> addThreeOfFour(Conditions asked) {
    Terms terms = asked.terms();
    // Where ballots are dealt out in turn, a retry uses a term for each node.
    long within = terms.settleWithin() + (terms.settleWithin() + 2) / 3;
    Conditions whole =
        asked.with(Budget.NONE).with(new Terms(terms.storm(), terms.calmFrom(), within));
    for (int node = 3; node >= 0; node--) {
      Sweep sweep =
          new FaultModel(whole.with(Damage.crashedNode(node)))
              .sweep(algorithm, network(4), AwkwardIds.ONE);
      if (new Quorum(World.initial(sweep.get(0))).isOwed()) {
        stages.add(new Plan.Stage(sweep, false));
        return List.of(
            "settling within " + within + " terms on complete:4 with node " + node + " down");
      }
    }
    return List.of();
  }

  /** Adds each kind of fault alone, and gives them in words. */
  private List<String> addFaultsInTurn(
      IdOrders ids, Conditions asked, @Nullable Conditions safety) {
    Budget crash = Budget.of(Fault.CRASH, 1);
    List<Budget> budgets =
        new ArrayList<>(
            List.of(
                Budget.of(Fault.LOSS, 1),
                Budget.of(Fault.DUPLICATE, 1),
                crash,
                restart(),
                Budget.of(Fault.CUT, 1)));
    if (survives(restart())) {
      // A restart need never come, so it includes the crash.
      budgets.remove(crash);
    }
    List<String> words = new ArrayList<>();
    for (Budget budget : budgets) {
      // A node that crashes for good is what a quorum is for. Two leaders are wrong whatever has
      // failed.
      Conditions conditions = survives(budget) || budget.equals(crash) ? asked : safety;
      if (conditions != null) {
        add(networks, ids, conditions.with(budget));
        words.add(
            String.join(" and ", budget.words())
                + (conditions.equals(asked) ? "" : " (safety only)"));
      }
    }
    return words;
  }

  private boolean survives(Budget budget) {
    return Fault.COUNTED.stream().allMatch(kind -> !budget.allows(kind) || spec.survives(kind));
  }

  /**
   * The plan for listing the histories of nodes, which costs more than a search and needs no calm.
   * Options that leave the conditions at their default stand for {@link #usual}.
   */
  public Plan planHistories() {
    Selection selection = options.conditions().selection();
    if (spec.hasTerms()) {
      selection = selection.judging(List.of(Property.ONE_PER_TERM.label()));
    }
    Conditions usual = usual(spec).with(selection);
    Conditions given = options.conditions().with(selection);
    Conditions asked =
        !options.faultsGiven() && given.equals(Conditions.DEFAULT.with(selection)) ? usual : given;
    IdOrders ids = Objects.requireNonNullElse(options.ids(), AwkwardIds.ONE);
    if (options.networks() != null
        || options.ids() != null
        || options.faultsGiven()
        || !options.each().isEmpty()
        || !asked.equals(usual)
        || !networks.last().isComplete()) {
      return Plan.of(add(networks, ids, asked));
    }
    Conditions small =
        spec.hasTerms() ? usual.with(restart()) : usual.with(Timing.PUNCTUAL).with(restart());
    Sweep pair = add(NetworkList.of("complete:1..2"), AwkwardIds.FEW, small);
    Sweep three =
        add(
            networks,
            ids,
            spec.hasTerms() ? small.with(new Terms(1, 1, 0)).with(Budget.NONE) : small);
    return new Plan(
        pair.scope() + "; then " + three.scope(),
        stages,
        samples(usual.with(options.conditions().selection()), 3, 4, 5));
  }

  private Sweep add(NetworkList on, IdOrders ids, Conditions conditions) {
    Sweep sweep = new FaultModel(conditions, options.each()).sweep(algorithm, on, ids);
    stages.add(new Plan.Stage(sweep, false));
    return sweep;
  }

  /** The same with only what must hold in every state, or null if none of that is judged. */
  private @Nullable Conditions safetyOnly(Conditions conditions) {
    List<String> names =
        new FaultModel(conditions)
            .sweep(algorithm, networks, AwkwardIds.ONE).get(0).properties().all().stream()
                .filter(
                    property ->
                        property.kind(spec) == Property.Kind.ALWAYS
                            && !property.equals(Property.BOUND))
                .map(Property::label)
                .toList();
    return names.isEmpty() ? null : conditions.with(conditions.selection().judging(names));
  }

  /** Larger networks, in storms of many faults and any number of terms. */
  private List<Sweep> samples(Conditions asked, Integer... sizes) {
    Budget many =
        Budget.of(
            kind ->
                spec.survives(kind) || asked.budget().allows(kind)
                    ? 3
                    : kind == Fault.CRASH ? 1 : 0);
    Conditions storm =
        asked
            .with(Terms.UNBOUNDED)
            .with(asked.lossy() ? many.with(Fault.LOSS, 0).with(Fault.DUPLICATE, 0) : many);
    return spec.networks() == Networks.HIVE
        ? List.of()
        : Stream.of(sizes)
            .map(nodes -> new FaultModel(storm).sweep(algorithm, network(nodes), AwkwardIds.ONE))
            .toList();
  }
}
