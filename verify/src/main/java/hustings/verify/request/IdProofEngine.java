package hustings.verify.request;

import hustings.model.network.Configuration;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Engine;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.auto.AutoEngine;
import hustings.verify.explore.Explorer;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.prove.AssignmentProof;
import hustings.verify.prove.IdProof;
import hustings.verify.prove.RingProof;
import hustings.verify.scope.AwkwardIds;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Indexed;
import hustings.verify.simulate.Hunter;
import hustings.verify.trace.ExternalAlgorithm;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Covers every id assignment, and perhaps every ring, for the engine that was chosen. Where no
 * proof closes, {@code auto} looks for a real counterexample.
 *
 * @param everyRing the configuration stands for rings of every size, and not only for its own
 */
record IdProofEngine(Engine chosen, boolean everyRing) implements Engine {
  private static final int LARGEST_EXPLORED = 5;
  private static final long STATES = 20_000;
  private static final int[] HUNTED = {6, 7, 8, 11, 16, 32, 64, 128, 256};
  private static final int LARGEST_FOR_A_PROGRAM = 16;
  private static final int RUNS = 14;
  private static final long EVENTS = 200_000;

  @Override
  public Result check(Configuration example, Limits limits) {
    Result proof = prove(example, limits);
    if (proof.verdict() == Verdict.HOLDS || !(chosen instanceof AutoEngine)) {
      return proof;
    }
    Topology largest = example.topology();
    for (Topology network : networks(example)) {
      boolean small = everyRing && network.nodes() <= LARGEST_EXPLORED;
      List<IdOrders> sweeps =
          small
              ? List.of(AwkwardIds.ALL)
              : everyRing
                  ? List.of(AwkwardIds.FEW)
                  : List.of(AwkwardIds.FEW, IdOrders.parse("max-anywhere"));
      for (IdOrders sweep : sweeps) {
        Indexed<long[]> orders = sweep.orders(network.nodes(), everyRing);
        for (int index = 0; index < orders.size(); index++) {
          if (limits.isOutOfTime()) {
            return proof.withReason(Objects.requireNonNull(proof.why()).and(Reason.OUT_OF_TIME));
          }
          Configuration real =
              new Configuration(
                  example.algorithm(), network, orders.get(index), example.conditions());
          Limits brief =
              limits
                  .withMaxStates(Math.min(STATES, limits.maxStates()))
                  .withProgress(Progress.SILENT);
          Result found = small ? new Explorer().check(real, brief) : null;
          if (found == null || found.verdict() == Verdict.INCONCLUSIVE) {
            found = new Hunter(RUNS, EVENTS, index).check(real, brief);
          }
          if (found.verdict() == Verdict.VIOLATED || found.verdict() == Verdict.BROKEN) {
            return found;
          }
        }
      }
      largest = network;
    }
    String searched = everyRing ? "rings of up to " + largest.nodes() + " nodes" : "some id orders";
    return proof.withReason(
        Objects.requireNonNull(proof.why())
            .and(Reason.of("a search of " + searched + " found no counterexample")));
  }

  private Result prove(Configuration example, Limits limits) {
    if (everyRing || example.topology().isRing()) {
      Result rings = prove(new RingProof(), example, limits);
      if (everyRing || rings.verdict() == Verdict.HOLDS) {
        return rings;
      }
    }
    return prove(new AssignmentProof(), example, limits);
  }

  private Result prove(IdProof proof, Configuration example, Limits limits) {
    return chosen instanceof JpfEngine jpf
        ? jpf.check(proof, example, limits)
        : proof.check(example, limits);
  }

  private List<Topology> networks(Configuration example) {
    if (!everyRing) {
      return List.of(example.topology());
    }
    boolean program = example.algorithm() instanceof ExternalAlgorithm;
    return IntStream.concat(IntStream.rangeClosed(1, LARGEST_EXPLORED), IntStream.of(HUNTED))
        .filter(nodes -> !program || nodes <= LARGEST_FOR_A_PROGRAM)
        .mapToObj(Topologies::ring)
        .toList();
  }
}
