package hustings.verify.request;

import hustings.model.Fault;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Starters;
import hustings.model.topology.Link;
import hustings.model.topology.Topology;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.IntUnaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Checks the id orders of complete networks. Each is a renumbering of the ascending one, with the
 * starters and the damage moved along, so it holds if that does and the handlers cannot tell. The
 * ascending one is checked once, by whoever needs it first.
 */
final class RenumberingEngine implements Engine {
  static final String NOTE =
      "id orders that the handlers cannot tell from ascending ids were not searched again";

  /** A comparison may cost about a tenth of the search that it would save. */
  private static final int STATES_FOR_A_CALL = 40;

  /** All those of four nodes. Fewer are cheap, or are samples that lack the ascending one. */
  private static final int FEWEST_ORDERS = 24;

  private final Engine engine;
  private final Map<List<Object>, AtomicReference<@Nullable Result>> ascending =
      new ConcurrentHashMap<>();

  /** The configurations must have one algorithm. */
  RenumberingEngine(Engine engine) {
    this.engine = engine;
  }

  /**
   * Node numbers matter to rounds, to declared properties and to programs' names; and to whether a
   * leader has started yet, since starts that are owed are taken in node order.
   */
  static boolean appliesTo(Configuration configuration, long orders) {
    Spec spec = configuration.spec();
    return orders >= FEWEST_ORDERS
        && configuration.topology().isComplete()
        && !configuration.conditions().budget().allows(Fault.CUT)
        && !spec.rounds()
        && !spec.quorum()
        && spec.winner() != Winner.MAX_STARTER
        && !configuration.properties().anyDeclared()
        && !(configuration.algorithm() instanceof ExternalAlgorithm);
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    Configuration sorted = ascending(configuration);
    Result known = once(sorted, limits);
    if (Arrays.equals(sorted.ids(), configuration.ids())) {
      return known;
    }
    return known.verdict() == Verdict.HOLDS
            && HandlerComparison.alike(
                sorted, configuration, known.count(Figure.STATES) / STATES_FOR_A_CALL)
        ? Result.holds(known.engine(), configuration).withNote(NOTE)
        : engine.check(configuration, limits);
  }

  private Result once(Configuration sorted, Limits limits) {
    AtomicReference<@Nullable Result> slot =
        ascending.computeIfAbsent(
            List.of(sorted.topology(), Arrays.toString(sorted.ids()), sorted.conditions()),
            unused -> new AtomicReference<>());
    synchronized (slot) {
      Result known = slot.get();
      Result result = known == null ? engine.check(sorted, limits) : known;
      slot.set(result);
      return result;
    }
  }

  static Configuration ascending(Configuration given) {
    long[] ids = LongStream.of(given.ids()).sorted().toArray();
    IntUnaryOperator rank = node -> Arrays.binarySearch(ids, given.id(node));
    Topology topology = given.topology();
    IntUnaryOperator link =
        index -> {
          Link old = topology.links().get(index);
          int node = rank.applyAsInt(old.a());
          return topology.linkIndex(node, topology.portTo(node, rank.applyAsInt(old.b())));
        };
    Conditions conditions = given.conditions();
    Starters starters = conditions.starters();
    Damage damage = conditions.damage();
    return new Configuration(
        given.algorithm(),
        topology,
        ids,
        conditions
            .with(
                starters.nodes().isEmpty() ? starters : Starters.of(moved(starters.nodes(), rank)))
            .with(
                new Damage(
                    moved(damage.failed(), rank),
                    moved(damage.crashed(), rank),
                    moved(damage.absent(), rank),
                    moved(damage.downLinks(), link))));
  }

  private static List<Integer> moved(List<Integer> places, IntUnaryOperator to) {
    return places.stream().map(to::applyAsInt).sorted().toList();
  }
}
