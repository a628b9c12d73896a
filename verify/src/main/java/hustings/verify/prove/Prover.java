package hustings.verify.prove;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import hustings.model.Fault;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Electorate;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.model.network.World;
import hustings.verify.Engine;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Proves the five properties for every schedule without listing global states. It is sound but
 * incomplete: it says {@code holds} or {@code inconclusive}, and never {@code violated}.
 */
public final class Prover implements Engine {
  public static final String NAME = "prove";

  /** What ends also settles. */
  private static final Set<Property> PROVED =
      Set.of(
          Property.AGREEMENT,
          Property.VALIDITY,
          Property.STABILITY,
          Property.COMPLETION,
          Property.TERMINATION,
          Property.SETTLING);

  static final String ANY_LINKS = "whether or not links keep order or copy messages";

  private static final String NO_COUNTEREXAMPLE =
      "an unclosed proof is no counterexample, since it also follows what no real execution does;"
          + " --engine explore and the campaign command try only real ones";

  /**
   * Why the prover does not apply, if it does not. Timers are not declared, so they show only when
   * a handler sets one.
   */
  public static Optional<String> refusal(Configuration configuration) {
    Spec spec = configuration.spec();
    String obstacle;
    Budget budget = configuration.conditions().budget();
    // Every step already allows for a message that arrives several times.
    if (!budget.with(Fault.DUPLICATE, 0).isSpent()) {
      obstacle = "faults during the election, other than duplicates";
    } else if (unproved(configuration).isPresent()) {
      obstacle = unproved(configuration).get();
    } else if (spec.quorum() || configuration.conditions().lossy()) {
      obstacle = "a quorum or lossy links";
    } else if (spec.rounds()) {
      obstacle = "synchronous rounds";
    } else if (spec.eventual()) {
      obstacle = "eventual leadership";
    } else if (spec.winner() == Winner.MAX_STARTER) {
      obstacle = "a winner that depends on who starts";
    } else if (configuration.algorithm() instanceof ExternalAlgorithm<?, ?> external
        && !external.statesRepeat()) {
      obstacle = "a program that gives no state";
    } else {
      return Optional.empty();
    }
    return Optional.of("the prover does not cover " + obstacle + "; try --engine explore");
  }

  /**
   * A judged property of which the proofs say nothing. A bound is let pass unless it was chosen.
   */
  static Optional<String> unproved(Configuration configuration) {
    JudgedProperties judged = configuration.properties();
    return judged.all().stream()
        .filter(
            property ->
                !PROVED.contains(property) && !(property == Property.BOUND && judged.isWhole()))
        .findFirst()
        .map(property -> "the property " + property.label());
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    // Step 1 gives inputs in orders that may never happen, so a program is not to blame for failing
    // on one.
    Configuration asked = ExternalAlgorithm.lenientIn(configuration);
    return attempt(configuration, () -> conclude(LocalGraphs.explore(asked, limits), limits));
  }

  /** Takes steps 2 to 6, on graphs that step 1 has given. */
  public Result conclude(LocalGraphs graphs, Limits limits) {
    return attempt(graphs.configuration(), () -> compose(graphs, limits))
        .with("localStates", graphs.stateCount())
        .with(Figure.LOCAL_EDGES, graphs.edgeCount());
  }

  private static Result attempt(Configuration configuration, Supplier<Result> proof) {
    return attempt(configuration, refusal(configuration), proof);
  }

  static Result attempt(
      Configuration configuration, Optional<String> refusal, Supplier<Result> proof) {
    if (refusal.isPresent()) {
      return Result.inconclusive(NAME, configuration, refusal.get());
    }
    try {
      return proof.get();
    } catch (UnclosedProofException e) {
      Result result = Result.inconclusive(NAME, configuration, e.reason());
      return e.isAtAStep() ? result.withNote(NO_COUNTEREXAMPLE) : result;
    } catch (OutOfMemoryError e) {
      return Result.inconclusive(NAME, configuration, Reason.OUT_OF_MEMORY);
    }
  }

  private static Result compose(LocalGraphs graphs, Limits limits) {
    Electorate electorate = new Electorate(World.initial(graphs.configuration()));
    return compose(graphs, Safety.requireOneLeader(graphs, electorate), limits);
  }

  /** The steps that remain once it is known which leaders the states name. */
  static Result compose(LocalGraphs graphs, Set<Long> leaders, Limits limits) {
    Configuration configuration = graphs.configuration();
    Electorate electorate = new Electorate(World.initial(configuration));
    Map<Integer, List<Integer>> components =
        IntStream.range(0, configuration.nodes())
            .boxed()
            .collect(groupingBy(electorate::component, TreeMap::new, toList()));
    ProofLimits proofLimits = new ProofLimits(limits, configuration.nodes());
    try (ProofWorkers workers = new ProofWorkers(limits.threads())) {
      workers.run(
          configuration.nodes(), node -> Safety.requireStable(configuration, graphs.of(node)));
      Termination.require(graphs, workers, proofLimits);
      Completion completion =
          new Completion(
              graphs, List.copyOf(components.values()), workers, proofLimits, limits.progress());
      int starters = completion.requireSomeoneDecides();
      int deciders = completion.requireEveryoneDecides(leaders);
      return holds(
              configuration,
              ANY_LINKS,
              "that handlers are deterministic (each call was made twice)")
          .with("firstStarters", starters)
          .with("firstDeciders", deciders);
    }
  }

  static Result holds(Configuration configuration, String links, String handlers) {
    Result result =
        Result.holds(NAME, configuration)
            .withNote(
                "proved agreement, validity, stability, completion and termination for every"
                    + " schedule, "
                    + links)
            .withNote(
                "assumes that links lose nothing, that no node or link fails during the"
                    + " election, and "
                    + handlers);
    return configuration.spec().bound().isPresent()
        ? result.withNote("the message bound is not part of the proof")
        : result;
  }
}
