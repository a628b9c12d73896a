package hustings.verify.jpf;

import static hustings.model.network.Conditions.DEFAULT;
import static hustings.verify.jpf.Cases.LIMITS;
import static hustings.verify.jpf.Cases.assertBreaks;
import static hustings.verify.jpf.Cases.assertFoundByJpf;
import static hustings.verify.jpf.Cases.assertHolds;
import static hustings.verify.jpf.Cases.descending;
import static hustings.verify.jpf.Cases.ring;
import static hustings.verify.jpf.Cases.underJpf;
import static org.assertj.core.api.Assertions.assertThat;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.algorithms.ChangRoberts;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Property;
import hustings.model.network.Selection;
import hustings.model.network.Starters;
import hustings.model.network.Terms;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.jpf.driver.LockStep;
import hustings.verify.prove.Prover;
import hustings.verify.scope.QuorumPlanner;
import hustings.verify.source.SourceFiles;
import hustings.verify.wrong.Altered;
import hustings.verify.wrong.WrongRings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

class JpfEngineTest {
  static Stream<String> registered() {
    return Algorithms.all().stream().map(algorithm -> algorithm.spec().name());
  }

  /** The faults are those that it declares, which brings in every kind of event. */
  @ParameterizedTest
  @MethodSource("registered")
  void everyAlgorithmHoldsOnASmallCase(String name) {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    Spec spec = algorithm.spec();
    Topology network =
        switch (spec.networks()) {
          case ONE_WAY_RING, RING -> Topologies.ring(spec.flaw().isPresent() ? 1 : 2);
          case HIVE -> Topologies.hive(1);
          case COMPLETE, CONNECTED, ANY -> Topologies.complete(2);
        };
    Conditions conditions = DEFAULT;
    if (spec.hasTerms()) {
      conditions = safetyInOneTerm(spec, 0);
    } else if (spec.quorum()) {
      conditions = conditions.with(Starters.ALL);
    } else if (network.nodes() > 2) {
      conditions = conditions.with(Starters.of(0));
    } else if (spec.flaw().isEmpty()) {
      int restarts = spec.survives(Fault.RECOVERY) ? 1 : 0;
      int changes = spec.survives(Fault.CHANGE) ? 1 : 0;
      int duplicates = spec.survives(Fault.DUPLICATE) && restarts + changes == 0 ? 1 : 0;
      conditions =
          conditions.with(
              Budget.of(Fault.DUPLICATE, duplicates)
                  .with(Fault.CRASH, restarts)
                  .with(Fault.RECOVERY, restarts)
                  .with(Fault.CHANGE, changes));
      conditions = spec.survives(Fault.REORDERING) ? conditions.unordered() : conditions;
    }
    assertHolds(underJpf(descending(algorithm, network, conditions)));
  }

  private static Conditions safetyInOneTerm(Spec spec, int restarts) {
    return QuorumPlanner.usual(spec)
        .with(new Terms(1, 1, 0))
        .with(Budget.of(Fault.CRASH, restarts).with(Fault.RECOVERY, restarts))
        .with(Selection.USUAL.judging(List.of("one-per-term")));
  }

  @Test
  @Tag("long")
  void aDiskOutlivesACrashUnderJpf() {
    Algorithm<?, ?> raft = Algorithms.named("raft");
    assertHolds(
        underJpf(descending(raft, Topologies.complete(2), safetyInOneTerm(raft.spec(), 1))));
  }

  @Test
  void settlingInTermsIsDeclined() {
    Algorithm<?, ?> raft = Algorithms.named("raft");
    Cases.assertInconclusive(
        underJpf(descending(raft, Topologies.complete(2), QuorumPlanner.usual(raft.spec()))),
        "JPF cannot judge",
        "--properties one-per-term");
  }

  @Test
  void countsWhatSpinAndTlcCount() {
    Result result = assertHolds(underJpf(ring("chang-roberts", DEFAULT, 5, 4, 3, 2, 1)));

    assertThat(result.figures()).containsEntry("states", 489L).containsEntry("transitions", 1428L);
  }

  @ParameterizedTest
  @EnumSource(names = "SENDS_BACKWARD", mode = EnumSource.Mode.EXCLUDE)
  void findsEachMistakeByItself(WrongRings.Mistake mistake) {
    assertFoundByJpf(underJpf(ring(new WrongRings(mistake), DEFAULT, 1, 2, 3)), mistake.breaks);
  }

  static final class BornLeaders extends Altered<ChangRoberts.State, ChangRoberts.Message> {
    BornLeaders() {
      super(new ChangRoberts());
    }

    @Override
    public ChangRoberts.State initial(Node self) {
      return new ChangRoberts.State(false, OptionalLong.of(self.id()));
    }

    @Override
    public ChangRoberts.State start(
        Node self, ChangRoberts.State state, Outbox<ChangRoberts.Message> out) {
      return state;
    }
  }

  @Test
  void judgesInitialLeadersOnlyOnceANodeHasStarted() {
    Configuration nobodyStarts = ring(new BornLeaders(), DEFAULT.with(Starters.of()), 1, 2);
    assertThat(underJpf(nobodyStarts).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertFoundByJpf(underJpf(nobodyStarts.with(DEFAULT)), Property.AGREEMENT);
  }

  /** This part runs outside JPF. A violation there would mean that the prover was wrong. */
  @Test
  void aLockStepRunStopsAtAViolation() {
    LockStep wrong = new LockStep(ring(new WrongRings(WrongRings.Mistake.THROWS), DEFAULT, 1));
    assertThat(wrong.runFrom(new Event.Start(0), transition -> {}).property())
        .isEqualTo(Property.EXCEPTION);
  }

  @Test
  void breaksLeLannOnUnorderedLinks() {
    assertFoundByJpf(underJpf(ring("lelann", DEFAULT.unordered(), 1, 2)), Property.VALIDITY);
  }

  @Test
  void breaksChangRobertsWithOneLoss() {
    Conditions lossy = DEFAULT.with(Budget.of(Fault.LOSS, 1));

    assertFoundByJpf(underJpf(ring("chang-roberts", lossy, 1, 2, 3)), Property.COMPLETION);
  }

  @Test
  void breaksThePublishedVanLeeuwenTan() {
    Result result = underJpf(ring("van-leeuwen-tan-published", DEFAULT, 1, 3, 2, 4));

    assertFoundByJpf(result, Property.AGREEMENT);
  }

  @Test
  void nodesMayHaveAnyNames() {
    List<String> names = List.of("Zürich", "東京 \"1\"");
    Topology ring = new Topology("names", 2, Topologies.ring(2).links(), names);

    Result result = underJpf(descending(Algorithms.named("lelann"), ring, DEFAULT.unordered()));

    assertThat(result.notes()).singleElement().asString().contains("JPF's own search found");
    assertThat(result.violation().detail()).containsAnyOf(names.get(0), names.get(1));
  }

  @Test
  void exploresTheProversGraphsWhenStatesAreTooMany() {
    InstalledJpf.engine();
    Configuration hive = descending(Algorithms.named("hive"), Topologies.hive(1), DEFAULT);

    Result result = assertHolds(new JpfEngine(null, 600).check(hive, LIMITS));

    Result proof = new Prover().check(hive, LIMITS);
    assertThat(result.figures())
        .containsEntry("localStates", proof.figure("localStates"))
        .containsEntry("localEdges", proof.figure("localEdges"))
        .containsEntry("lockStepRuns", 6L)
        .doesNotContainKey("states");
    assertThat(result.notes())
        .anyMatch(note -> note.endsWith("from each of 6 starters"))
        .containsAll(proof.notes());
  }

  @Test
  void nodeByNodeCoversStartsThatAreOwedAndUnorderedLinks() {
    InstalledJpf.engine();
    Configuration ring = ring("chang-roberts", DEFAULT.with(Starters.ALL).unordered(), 3, 2, 1);
    Result result = assertHolds(new JpfEngine(null, 3).check(ring, LIMITS));
    assertThat(result.figures())
        .containsEntry("lockStepRuns", 1L)
        .containsEntry("lockStepEvents", 12L);
  }

  @Test
  void listsEveryStateAfterAllWhereThereIsNoProof() {
    InstalledJpf.engine();
    Result result =
        assertHolds(new JpfEngine(null, 2).check(ring("lelann", DEFAULT, 1, 2), LIMITS));
    assertThat(result.figures()).containsKey("states");
  }

  @Test
  void reproducesThePublishedHivesDeadlockAtSizeTwo() {
    InstalledJpf.engine();
    Configuration hive =
        descending(Algorithms.named("hive-published"), Topologies.hive(2), DEFAULT);

    Result result = new JpfEngine(null, 7200).check(hive, LIMITS);

    assertBreaks(result, Property.COMPLETION, "JPF then ran it");
    assertThat(result.violation().detail()).contains("72 nodes are undecided");
  }

  @Test
  void runsAUsersFile(@TempDir Path folder) throws IOException {
    InstalledJpf.engine();
    Path file = folder.resolve("Census.java");
    Files.writeString(
        file,
        """
        import hustings.model.*;
        import java.util.*;

        public class Census implements Algorithm<Tally, Census.Name> {
          record Name(long id, String label, double weight) {}

          private final Comparator<Name> order = (a, b) -> Long.compare(a.id(), b.id());

          public Spec spec() {
            return Spec.of("census", Networks.COMPLETE).build();
          }

          public Tally initial(Node self) {
            return new Tally(Set.of(), OptionalLong.empty());
          }

          public Tally start(Node self, Tally state, Outbox<Name> out) {
            Name own = new Name(self.id(), "n\\u00e9" + self.id(), -0.5);
            out.sendAll(own);
            return new Tally(Set.of(own), state.leader());
          }

          public synchronized Tally receive(
              Node self, Tally state, int port, Name name, Outbox<Name> out) {
            Set<Name> names =
                new HashSet<>((state.names().isEmpty() ? start(self, state, out) : state).names());
            names.add(name);
            return new Tally(
                names,
                names.size() > self.ports()
                    ? OptionalLong.of(Collections.max(names, order).id())
                    : state.leader());
          }
        }

        record Tally(Set<Census.Name> names, OptionalLong leader) implements NodeState {}
        """);

    assertHolds(underJpf(descending(SourceFiles.load(file), Topologies.complete(3), DEFAULT)));
  }
}
