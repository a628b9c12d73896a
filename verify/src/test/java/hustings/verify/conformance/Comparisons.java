package hustings.verify.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.conformance.Conformance.Report;
import hustings.verify.json.Wire;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.scope.IdOrders;
import hustings.verify.scope.Plan;
import hustings.verify.scope.Sweep;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Plans, wrong implementations, and what to demand of a difference. */
final class Comparisons {
  static final Algorithm<?, ?> RING = new ChangRoberts();
  static final long NOBODY = 777;

  private Comparisons() {}

  /**
   * The trace is an execution of the reference, and gives the node the inputs that are reported.
   */
  static void assertReal(Report report) {
    assertThat(report.result().verdict()).isEqualTo(Verdict.VIOLATED);
    Configuration configuration = report.result().trace().configuration();
    List<Step> steps = Replay.steps(report.result().trace());
    assertThat(steps).hasSameSizeAs(report.result().trace().events());
    NodeHistory reported = report.difference().history();
    NodeHistory shown =
        reported.reactions().isEmpty() && reported.earlier() != null
            ? reported.earlier()
            : reported;
    assertThat(NodeHistory.in(configuration, steps.stream().map(Step::outcome).toList()))
        .anyMatch(
            history -> history.node() == shown.node() && inputs(history).equals(inputs(shown)));
  }

  static List<Input> inputs(NodeHistory history) {
    return history.reactions().stream().map(Reaction::input).toList();
  }

  static boolean isKind(Input input, String kind) {
    return input instanceof Input.Receive receive && Wire.kind(receive.message()).equals(kind);
  }

  static Altered.Change wrongWhen(Predicate<List<Input>> condition) {
    return (node, inputs, right) ->
        condition.test(inputs) ? Altered.withLeader(right, NOBODY) : right;
  }

  static Report check(Plan plan, Algorithm<?, ?> reference, Altered.Change change) {
    return Conformance.check(plan, () -> new Altered(reference, change), Limits.none());
  }

  static Plan plan(Algorithm<?, ?> reference, String network, String ids, Conditions conditions) {
    return Plan.of(
        new Sweep(
            reference,
            network,
            TopologySpecs.parse(network),
            IdOrders.parse(ids),
            conditions,
            Set.of()));
  }
}
