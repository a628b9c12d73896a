package hustings.bench;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import hustings.model.Fault;
import hustings.model.NodeState;
import hustings.model.algorithms.Raft;
import hustings.model.algorithms.RaftPrevote;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Links;
import hustings.model.network.Selection;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.model.network.Starters;
import hustings.model.network.Stored;
import hustings.model.network.Terms;
import hustings.model.topology.Topologies;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The safety of Raft under lossy links and early timeouts.
 *
 * @param reduced if not, the peers use no symmetry, and print their tuples of node states
 */
record RaftProblem(boolean prevote, int nodes, int terms, int restarts, boolean reduced)
    implements Problem {
  private static final String PROPERTY = "one-per-term";
  private static final int NOBODY = 3;

  RaftProblem unreduced() {
    return new RaftProblem(prevote, nodes, terms, restarts, false);
  }

  private String algorithm() {
    return prevote ? "raft-prevote" : "raft";
  }

  private String ids(String prefix) {
    return IntStream.range(0, nodes).mapToObj(id -> prefix + id).collect(joining(","));
  }

  @Override
  public List<String> arguments() {
    return List.of(
        algorithm(),
        "--topology=complete:" + nodes,
        "--ids=" + ids(""),
        "--terms=" + terms,
        "--crashes=" + restarts,
        "--recoveries=" + restarts,
        "--cuts=0",
        "--properties=" + PROPERTY);
  }

  @Override
  public String promela() {
    return "raft.pml";
  }

  @Override
  public List<String> macros() {
    return List.of(
        "-DN=" + nodes,
        "-DTERMS=" + terms,
        "-DRESTARTS=" + restarts,
        prevote ? "-DPREVOTE" : "-UPREVOTE",
        reduced ? "-DQUIET" : "-UQUIET");
  }

  @Override
  public boolean partialOrder() {
    return false;
  }

  /** TLC's settings for {@code Raft.tla}. */
  String settings() {
    return String.join(
        "\n",
        "CONSTANTS Terms = " + terms,
        "Restarts = " + restarts,
        "PreVote = " + (prevote ? "TRUE" : "FALSE"),
        "Node = {" + ids(reduced ? "n" : "") + "}",
        "Nobody = " + (reduced ? "Nobody" : NOBODY),
        "INVARIANT OnePerTerm",
        reduced ? "SYMMETRY Symmetry" : "INVARIANT Report");
  }

  /**
   * The tuples of node states that Hustings reaches with no reduction, as the models print them.
   * Those have no state in which a node is yet to start.
   */
  Set<String> tuples() {
    Conditions conditions =
        Conditions.DEFAULT
            .with(Starters.ALL)
            .with(Links.LOSSY)
            .withEarlyTimeouts()
            .with(Budget.of(Fault.CRASH, restarts).with(Fault.RECOVERY, restarts))
            .with(new Terms(terms, 0, 0))
            .with(Selection.USUAL.judging(List.of(PROPERTY)));
    Configuration configuration =
        new Configuration(
            prevote ? new RaftPrevote() : new Raft(),
            Topologies.complete(nodes),
            LongStream.range(0, nodes).toArray(),
            conditions);
    Set<List<Actor>> tuples = new HashSet<>();
    Explorer.Listener collector =
        new Explorer.Listener() {
          @Override
          public void state(int index, Snapshot snapshot) {
            tuples.add(snapshot.sites().stream().map(Site::actor).toList());
          }

          @Override
          public void transition(int from, int to) {}
        };
    Result result = new Explorer().list(configuration, Limits.none(), collector);
    if (result.verdict() != Verdict.HOLDS) {
      throw new IllegalStateException(this + " is " + result.verdict());
    }
    return tuples.stream()
        .filter(tuple -> tuple.stream().noneMatch(Actor::canStart))
        .map(tuple -> tuple.stream().map(RaftProblem::words).collect(joining(" ", "tuple ", "")))
        .collect(toSet());
  }

  private static String words(Actor actor) {
    NodeState state = actor.state() instanceof Stored stored ? stored.state() : actor.state();
    Raft.State raft = state instanceof RaftPrevote.State both ? both.raft() : (Raft.State) state;
    return LongStream.of(
                actor.isLive() ? 1 : 0,
                raft.term(),
                raft.votedFor() < 0 ? NOBODY : raft.votedFor(),
                mask(raft.votes()),
                raft.leader().orElse(NOBODY))
            .mapToObj(Long::toString)
            .collect(joining(" "))
        + (state instanceof RaftPrevote.State both ? " " + mask(both.backers()) : "");
  }

  private static long mask(Set<Long> ids) {
    return ids.stream().mapToLong(id -> 1L << id).sum();
  }

  @Override
  public String toString() {
    return algorithm() + ", " + nodes + ", to term " + terms + (restarts > 0 ? ", a restart" : "");
  }
}
