package hustings.verify.prove;

import static hustings.verify.prove.Proofs.assertOpen;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Knowledge;
import hustings.model.Networks;
import hustings.model.Node;
import hustings.model.NodeState;
import hustings.model.Outbox;
import hustings.model.Requirement;
import hustings.model.Spec;
import hustings.model.Winner;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.explore.Explorer;
import hustings.verify.jpf.InstalledJpf;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.scope.IdOrders;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdProofTest {
  /** Not a record, and with an opinion that depends on a comparison of ids. */
  static final class Plain implements NodeState {
    final long own;
    final long heard;
    final boolean awake;

    Plain(long own, long heard, boolean awake) {
      this.own = own;
      this.heard = heard;
      this.awake = awake;
    }

    @Override
    public OptionalLong leader() {
      return heard >= own ? OptionalLong.of(heard) : OptionalLong.empty();
    }
  }

  record Token(long id, boolean elected, int hops) {}

  /** Chang and Roberts, with tokens that may go both ways, or count their hops up to a limit. */
  static class Circling implements Algorithm<Plain, Token> {
    private final Spec spec;
    private final boolean bothWays;
    private final int mostHops;

    Circling(Spec.Builder spec, int mostHops) {
      this.spec = spec.build();
      this.mostHops = mostHops;
      bothWays = this.spec.networks() == Networks.RING;
    }

    Circling() {
      this(oneWay(), 0);
    }

    @Override
    public Spec spec() {
      return spec;
    }

    @Override
    public Plain initial(Node self) {
      return new Plain(self.id(), -1, false);
    }

    @Override
    public Plain start(Node self, Plain state, Outbox<Token> out) {
      out.sendAllExcept(bothWays ? -1 : Node.PREDECESSOR, new Token(self.id(), false, 0));
      return new Plain(state.own, state.heard, true);
    }

    @Override
    public Plain receive(Node self, Plain state, int port, Token token, Outbox<Token> out) {
      if (state.heard >= 0 || (mostHops > 0 && token.hops == mostHops)) {
        return state;
      } else if (token.elected || token.id == self.id()) {
        out.send(1 - port, new Token(token.id, true, 0));
        return new Plain(state.own, token.id, true);
      } else if (token.id > self.id()) {
        out.send(1 - port, new Token(token.id, false, mostHops > 0 ? token.hops + 1 : 0));
        return new Plain(state.own, -1, true);
      }
      return state.awake ? state : start(self, state, out);
    }
  }

  private static Spec.Builder oneWay() {
    return Spec.of("circling", Networks.ONE_WAY_RING);
  }

  private static Configuration on(
      Algorithm<?, ?> algorithm, Topology network, Conditions conditions) {
    return new Configuration(algorithm, network, IdOrders.sparse(network.nodes(), 1), conditions);
  }

  private static Result rings(Algorithm<?, ?> algorithm, Conditions conditions) {
    return new RingProof().check(on(algorithm, Topologies.ring(3), conditions), Proofs.LIMITS);
  }

  private static Result rings(Algorithm<?, ?> algorithm) {
    return rings(algorithm, Conditions.DEFAULT);
  }

  private static Result hive(String name, int size, Damage damage) {
    return new AssignmentProof()
        .check(
            on(Algorithms.named(name), Topologies.hive(size), Conditions.DEFAULT.with(damage)),
            Limits.none());
  }

  private static void assertHolds(Result result) {
    assertThat(result.verdict()).as(result.reason()).isEqualTo(Verdict.HOLDS);
  }

  @Test
  void provesTheOneWayElectionsOnEveryRing() {
    Result lelann = rings(Algorithms.named("lelann"));
    assertHolds(lelann);
    assertThat(lelann.scope())
        .startsWith("lelann on rings of every size; every id assignment; any starters");
    assertThat(lelann.figures()).containsEntry("localStates", 48L);
    assertHolds(rings(Algorithms.named("chang-roberts")));
    assertHolds(rings(Algorithms.named("chang-roberts"), Conditions.DEFAULT.unordered()));
    assertHolds(rings(new Circling()));
  }

  @Test
  void provesATwoWayElection() {
    assertHolds(rings(new Circling(Spec.of("both-ways", Networks.RING), 0)));
  }

  @Test
  void leLannNeedsLinksThatKeepOrder() {
    assertOpen(
        rings(Algorithms.named("lelann"), Conditions.DEFAULT.unordered()),
        "step 2 (safety)",
        "not the winner");
  }

  @ParameterizedTest
  @CsvSource({"3, step 4 (completion)", "100, step 1"})
  void aCountOfHopsThatFailsOnlyOnLargeRingsIsNotProved(int mostHops, String step) {
    Circling counting = new Circling(oneWay(), mostHops);
    assertHolds(
        new Explorer().check(on(counting, Topologies.ring(3), Conditions.DEFAULT), Proofs.LIMITS));
    assertOpen(rings(counting), step);
  }

  @ParameterizedTest
  @CsvSource({
    "peterson, step 1",
    "lelann-list, ids at once",
    "hirschberg-sinclair, step 1",
    "van-leeuwen-tan, VanLeeuwenTan.java:",
    "van-leeuwen-tan-shortcut, VanLeeuwenTan.java:"
  })
  void theOtherRingElectionsStayOpen(String name, String words) {
    assertOpen(rings(Algorithms.named(name)), words);
  }

  @Test
  void refusesWhatItDoesNotCover() {
    assertOpen(rings(new Circling(oneWay().knows(Knowledge.SIZE), 0)), "'knowledge'");
    assertOpen(rings(new Circling(oneWay().rounds(), 0)), "'rounds'");
    assertOpen(rings(new Circling(oneWay().eventual(), 0)), "'leadership'");
    assertOpen(rings(new Circling(oneWay().quorum(), 0)), "'quorum'");
    assertOpen(rings(new Circling(), Conditions.DEFAULT.with(Links.LOSSY)), "lossy links");
    assertOpen(
        rings(new Circling(oneWay().winner(Winner.MAX_STARTER).lateStarts(), 0)), "late starts");
    assertOpen(rings(new Circling(), Conditions.DEFAULT.with(Budget.of(Fault.LOSS, 1))), "faults");
    assertOpen(rings(new Circling(), Conditions.DEFAULT.with(Damage.downLink(0))), "'damage'");
    assertOpen(rings(new Circling(), Conditions.DEFAULT.with(Starters.of(0))), "listed starters");
    assertOpen(
        rings(
            new Circling() {
              @Override
              public Plain start(Node self, Plain state, Outbox<Token> out) {
                out.set("wait", 1);
                return super.start(self, state, out);
              }
            }),
        "Outbox.set, which IdProofTest.java:");
  }

  @Test
  void neitherItNorTheProverTakesACoinOrAPropertyOfTheUsers() {
    Circling tossing =
        new Circling() {
          @Override
          public Plain start(Node self, Plain state, Outbox<Token> out) {
            return out.choose(2) == 0 ? super.start(self, state, out) : state;
          }
        };
    Circling demanding =
        new Circling() {
          @Override
          public List<Requirement<Plain>> properties() {
            return List.of(Requirement.sometimes("never", nodes -> false));
          }
        };
    Conditions all = Conditions.DEFAULT.with(Starters.ALL);
    Proofs.assertProved(on(new Circling(), Topologies.ring(2), all));
    assertOpen(rings(tossing), "Outbox.choose");
    assertOpen(Proofs.prove(on(tossing, Topologies.ring(2), all)), "random choice");
    assertOpen(rings(demanding), "the property never");
    assertOpen(Proofs.prove(on(demanding, Topologies.ring(2), all)), "the property never");
    assertThat(IdProof.isOrderEnough(demanding)).isFalse();
  }

  @Test
  void provesTheSmallestHivesForEveryAssignment() {
    Result result = hive("hive", 1, Damage.NONE);
    assertHolds(result);
    assertThat(result.figures()).containsEntry("winners", 6L);
    assertThat(hive("hive", 1, Damage.failedLeader(2)).figures()).containsEntry("winners", 5L);
    assertHolds(hive("hive-tolerant", 1, Damage.NONE));
    assertOpen(hive("hive-published", 1, Damage.NONE), "as the winner, the proof does not close");
  }

  @Test
  void jpfFindsTheSameAbstractGraphs() {
    Configuration ring = on(Algorithms.named("lelann"), Topologies.ring(3), Conditions.DEFAULT);
    Result result = InstalledJpf.engine().check(new RingProof(), ring, Limits.none());
    assertHolds(result);
    assertThat(result.figures())
        .containsAllEntriesOf(
            Map.of("localStates", 48L, "localEdges", rings(ring.algorithm()).figure("localEdges")));
  }

  @Test
  @Tag("long")
  void jpfFindsThemOnAHiveAndATwoWayRing() {
    JpfEngine jpf = InstalledJpf.engine();
    Result hive =
        jpf.check(
            new AssignmentProof(),
            on(Algorithms.named("hive"), Topologies.hive(1), Conditions.DEFAULT),
            Limits.none());
    assertHolds(hive);
    assertThat(hive.figure("localStates")).isGreaterThan(69);
    assertHolds(
        jpf.check(
            new RingProof(),
            on(
                new Circling(Spec.of("both-ways", Networks.RING), 0),
                Topologies.ring(3),
                Conditions.DEFAULT),
            Limits.none()));
  }

  @ParameterizedTest
  @CsvSource({"hive, 3", "hive-tolerant, 2"})
  @Tag("long")
  void provesLargerHivesForEveryAssignment(String name, int size) {
    assertHolds(hive(name, size, Damage.NONE));
  }

  @Test
  @Tag("long")
  void provesTheHiveWithEachFailedLeader() {
    for (int node = 0; node < 72; node++) {
      assertHolds(hive("hive", 2, Damage.failedLeader(node)));
    }
  }

  @Test
  void aWinnerThatNothingWakesMustBeAStarter() {
    Circling sleepy =
        new Circling() {
          @Override
          public Plain receive(Node self, Plain state, int port, Token token, Outbox<Token> out) {
            return state.awake || token.id > self.id()
                ? super.receive(self, state, port, token, out)
                : state;
          }
        };
    assertOpen(rings(sleepy), "step 4 (completion)");
    assertHolds(rings(sleepy, Conditions.DEFAULT.with(Starters.ALL)));
  }

  @Test
  void aNodeThatCannotBeginIsNotProved() {
    Circling failing =
        new Circling() {
          @Override
          public Plain initial(Node self) {
            throw new IllegalStateException();
          }
        };
    assertOpen(rings(failing), "throws in initial()");
  }

  /** The ports that it has heard are a bit each. */
  record Heard(long best, int ports, OptionalLong leader) implements NodeState {}

  /** The middle of three hears both ends, decides, and perhaps tells them. */
  record Gathering(boolean tells) implements Algorithm<Heard, Long> {
    @Override
    public Spec spec() {
      return Spec.of("gathering", Networks.ANY).announces(false).build();
    }

    @Override
    public Heard initial(Node self) {
      return new Heard(self.id(), 0, OptionalLong.empty());
    }

    @Override
    public Heard start(Node self, Heard state, Outbox<Long> out) {
      if (self.ports() == 1) {
        out.send(0, self.id());
      }
      return state;
    }

    @Override
    public Heard receive(Node self, Heard state, int port, Long id, Outbox<Long> out) {
      long best = Math.max(state.best, id);
      int ports = state.ports | 1 << port;
      if (state.leader.isPresent()) {
        return state;
      } else if (Integer.bitCount(ports) < self.ports()) {
        return new Heard(best, ports, state.leader);
      } else if (tells && self.ports() == 2) {
        out.sendAll(best);
      }
      return new Heard(best, ports, OptionalLong.of(best));
    }
  }

  @Test
  void aWinnerMustLearnThatItHasWonEvenIfNobodyElseMust() {
    Conditions all = Conditions.DEFAULT.with(Starters.ALL);
    IdProof proof = new AssignmentProof();
    assertHolds(proof.check(on(new Gathering(true), Topologies.path(3), all), Proofs.LIMITS));
    assertOpen(
        proof.check(on(new Gathering(false), Topologies.path(3), all), Proofs.LIMITS),
        "may be left undecided");
  }

  static final class Stamped {
    final long id;
    boolean seen;

    Stamped(long id) {
      this.id = id;
    }
  }

  record Known(OptionalLong leader) implements NodeState {}

  /** Right on a ring of one, but it marks the message that it is given. */
  static final class Stamping implements Algorithm<Known, Stamped> {
    @Override
    public Spec spec() {
      return oneWay().build();
    }

    @Override
    public Known initial(Node self) {
      return new Known(OptionalLong.empty());
    }

    @Override
    public Known start(Node self, Known state, Outbox<Stamped> out) {
      out.send(Node.SUCCESSOR, new Stamped(self.id()));
      return state;
    }

    @Override
    public Known receive(Node self, Known state, int port, Stamped message, Outbox<Stamped> out) {
      message.seen = true;
      return new Known(OptionalLong.of(message.id));
    }
  }

  @Test
  void aChangeInPlaceIsNotProvedAround() {
    Configuration alone = on(new Stamping(), Topologies.ring(1), Conditions.DEFAULT);
    assertThatThrownBy(() -> new AssignmentProof().check(alone, Proofs.LIMITS))
        .hasMessageContaining("in place");
  }
}
