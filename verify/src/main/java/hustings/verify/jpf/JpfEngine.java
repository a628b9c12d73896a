package hustings.verify.jpf;

import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.jpf.driver.GlobalSearch;
import hustings.verify.prove.IdProof;
import hustings.verify.prove.LocalGraphs;
import hustings.verify.prove.LocalMachine;
import hustings.verify.prove.Prover;
import hustings.verify.prove.UnclosedProofException;
import hustings.verify.simulate.Hunter;
import hustings.verify.trace.Trace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code jpf} engine: runs the model's own classes under Java PathFinder, in a child JVM.
 *
 * <p>JPF can end a path in silence and still report no errors. So its word is never enough: what it
 * covered must equal what the explorer or the prover covers.
 */
public final class JpfEngine implements Engine {
  public static final String NAME = "jpf";

  /**
   * Beyond this many global states times nodes, JPF would need hours, so a proof is tried first.
   */
  private static final long WORTH_LISTING = 4_000_000;

  private final @Nullable Path home;
  private final long worthListing;

  /**
   * Looks for nothing yet.
   *
   * @param home a built jpf-core; or null for {@code JPF_HOME}, and failing that {@code
   *     ~/.jpf/site.properties}
   */
  public JpfEngine(@Nullable Path home) {
    this(home, WORTH_LISTING);
  }

  /** Lets a test send a small network down the path of a large one. */
  JpfEngine(@Nullable Path home, long worthListing) {
    this.home = home;
    this.worthListing = worthListing;
  }

  /** Why there is no JPF to run, and how to point at one; empty if there is. */
  public Optional<String> unavailable() {
    try {
      Jpf unused = jpf(Limits.none(), false);
      return Optional.empty();
    } catch (JpfException e) {
      return Optional.of(e.reason().words());
    }
  }

  @Override
  public Result check(Configuration configuration, Limits limits) {
    if (configuration.properties().judgesTerms()) {
      return Result.inconclusive(
          NAME,
          configuration,
          "settling in terms is a game, which JPF cannot judge; give --properties one-per-term, or use --engine explore");
    }
    try {
      boolean assertions = configuration.algorithm().getClass().desiredAssertionStatus();
      Jpf jpf = jpf(limits, assertions);
      EntryPoint.requireCopyable(new GlobalSearch(configuration));
      return check(jpf, configuration, limits);
    } catch (JpfException e) {
      return Result.inconclusive(NAME, configuration, e.reason());
    }
  }

  /** A proof on abstract ids, whose local graphs JPF must find too. */
  public Result check(IdProof proof, Configuration configuration, Limits limits) {
    List<LocalMachine<?>> machines = new ArrayList<>();
    Result proved = proof.check(configuration, limits, machines::add);
    if (proved.verdict() != Verdict.HOLDS) {
      return proved;
    }
    try {
      boolean assertions = configuration.algorithm().getClass().desiredAssertionStatus();
      return ComposedCheck.confirm(jpf(limits, assertions), machines, proved);
    } catch (JpfException e) {
      return Result.inconclusive(NAME, configuration, e.reason()).withScope(proved.scope());
    }
  }

  private Result check(Jpf jpf, Configuration configuration, Limits limits) throws JpfException {
    long most = worthListing / configuration.nodes();
    Listing listing =
        Listing.of(configuration, limits.withMaxStates(Math.min(most, limits.maxStates())));
    Result explored = listing.result();
    // A lower limit of the user's own must stop the check, and not change its method.
    if (explored.reached(Reason.Limit.STATES) && most < limits.maxStates()) {
      Result composed = checkNodeByNode(jpf, configuration, limits);
      if (composed != null) {
        return composed;
      }
      Trace found = new Hunter().check(configuration, limits).trace();
      if (found != null) {
        return Counterexamples.follow(
            jpf, found, "there are too many global states to list; a search of seeded runs");
      }
      listing = Listing.of(configuration, limits);
    }
    return checkWhole(jpf, listing);
  }

  private static Result checkWhole(Jpf jpf, Listing listing) throws JpfException {
    Result explored = listing.result();
    Trace known = explored.trace();
    if (known != null) {
      return Counterexamples.search(jpf, known);
    }
    if (explored.verdict() != Verdict.HOLDS) {
      throw new JpfException(
          Objects.requireNonNull(explored.why())
              .between(
                  "JPF was not started, because explore has no complete search to compare it with: ",
                  ""));
    }
    JpfOutput search = jpf.run(new GlobalSearch(listing.searched()), listing.graph().transitions());
    Result missedByExplorer = Counterexamples.foundBy(search, listing.searched(), jpf.limits());
    if (missedByExplorer != null) {
      return missedByExplorer;
    }
    search.requireCovers(listing.graph(), "explore");
    // The graphs are the same, so what explore counted and witnessed in its own stands.
    Result result =
        new Result(
            Verdict.HOLDS, NAME, explored.asked(), explored.counts(), explored.notes(), null, null);
    return search.addFiguresTo(
        result.withNote(
            "JPF covered the same states and transitions as explore without reduction"));
  }

  /** Null if the proof does not close. */
  private static @Nullable Result checkNodeByNode(
      Jpf jpf, Configuration configuration, Limits limits) throws JpfException {
    if (Prover.refusal(configuration).isPresent()) {
      return null;
    }
    LocalGraphs graphs;
    try {
      graphs = LocalGraphs.explore(configuration, limits);
    } catch (UnclosedProofException | OutOfMemoryError e) {
      return null;
    }
    Result proof = new Prover().conclude(graphs, limits);
    return proof.verdict() == Verdict.HOLDS ? ComposedCheck.confirm(jpf, graphs, proof) : null;
  }

  Jpf jpf(Limits limits, boolean assertions) throws JpfException {
    return new Jpf(
        Install.find(
            home,
            System.getenv("JPF_HOME"),
            Path.of("").toAbsolutePath(),
            Path.of(System.getProperty("user.home"))),
        Jdk.find(
            System.getenv(Jdk.VARIABLE),
            Path.of(System.getProperty("java.home")),
            Runtime.version().feature()),
        limits,
        assertions);
  }
}
