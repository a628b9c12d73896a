package hustings.properties;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Fault;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Property;
import hustings.model.topology.Topologies;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.trace.Trace;
import hustings.verify.wrong.UnsafeRaft;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class QuorumCampaignTest {
  @ParameterizedTest
  @EnumSource(UnsafeRaft.Slip.class)
  void twoLeadersInATermAreFound(UnsafeRaft.Slip slip) {
    Trace trace =
        new Campaign(
                Trials.of(new UnsafeRaft(slip))
                    .on(Topologies.complete(slip == UnsafeRaft.Slip.VOTE_COUNTED_TWICE ? 4 : 3)),
                1_000,
                1)
            .run()
            .trace();
    assertThat(trace.violation().property()).isEqualTo(Property.ONE_PER_TERM);
    assertThat(trace.events()).hasSizeLessThan(20);
  }

  @Test
  void raftMeetsEveryFaultAndOnlyCutsThatAreAskedForLast() {
    Trials trials = Trials.of(Algorithms.named("raft"));
    Result result = ElectionProperties.assertHold(trials, 30, 1);
    assertThat(result.scope()).contains("1 to 9 nodes", "every cut heals");
    assertThat(
            List.of(
                "withCuts",
                "withHeals",
                "withRecoveries",
                "withLosses",
                "withLossyLinks",
                "withEarlyTimeouts"))
        .allMatch(name -> result.figure(name) > 0);
    Trials lasting = trials.on(Topologies.complete(3)).faults(Faults.none().upTo(1, Fault.CUT));
    assertThat(new Campaign(lasting, 40, 1).run().verdict()).isEqualTo(Verdict.INCONCLUSIVE);
  }
}
