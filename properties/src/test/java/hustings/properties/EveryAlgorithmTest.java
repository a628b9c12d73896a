package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.algorithms.Algorithms;
import hustings.model.topology.Topologies;
import hustings.model.topology.Topology;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;
import net.jqwik.api.statistics.StatisticsReport.StatisticsReportMode;

/** The election properties under jqwik, for every registered algorithm that has no known flaw. */
@StatisticsReport(StatisticsReportMode.OFF)
class EveryAlgorithmTest {
  private static final List<Networks> RINGS = List.of(Networks.ONE_WAY_RING, Networks.RING);

  @Property(tries = 600, seed = "1")
  void onRingsOfUpTo200(@ForAll("rings") Trial trial) {
    ElectionProperties.assertHold(trial);
    seeEach("algorithm", name(trial), names(RINGS));
    seeEach("large", trial.topology().nodes() > 190, List.of(true, false));
  }

  @Provide
  Arbitrary<Trial> rings() {
    return anyOf(RINGS, trials -> Stream.of(trials.maxNodes(200)));
  }

  @Property(tries = 100, seed = "1")
  void onHivesUpTo6AndHoneycombsUpTo10(@ForAll("lattices") Trial trial) {
    ElectionProperties.assertHold(trial);
    seeEach("algorithm", name(trial), names(List.of(Networks.HIVE)));
    seeEach("network", trial.topology().name(), hives().map(Topology::name).toList());
    seeEach("failed leader", trial.conditions().damage().failed().size(), List.of(0, 1));
    seeEach("schedule", trial.schedule().kind(), List.of(Schedule.Kind.values()));
  }

  @Provide
  Arbitrary<Trial> lattices() {
    return anyOf(List.of(Networks.HIVE), trials -> hives().map(trials::on));
  }

  private static Stream<Topology> hives() {
    return Stream.concat(
        IntStream.rangeClosed(1, 6).mapToObj(Topologies::hive),
        IntStream.rangeClosed(1, 10).mapToObj(Topologies::honeycomb));
  }

  @Property(tries = 800, seed = "1")
  void onGraphsThatChange(@ForAll("graphs") Trial trial) {
    Run run = ElectionProperties.assertHold(trial);
    seeEach("algorithm", name(trial), names(otherNetworks()));
    seeEach(
        "split by changes",
        trial.conditions().budget().allows(Fault.CHANGE)
            && run.components() > trial.topology().components().count(),
        List.of(true, false));
  }

  @Provide
  Arbitrary<Trial> graphs() {
    return anyOf(otherNetworks(), Stream::of);
  }

  @Property(tries = 40, seed = "1")
  void inStormsAgainstAQuorum(@ForAll("storms") Trial trial) {
    ElectionProperties.assertHold(trial);
    seeEach("algorithm", name(trial), withQuorum().map(each -> each.spec().name()).toList());
  }

  @Provide
  Arbitrary<Trial> storms() {
    return Arbitraries.oneOf(withQuorum().map(Trials::of).toList());
  }

  private static Stream<Algorithm<?, ?>> withQuorum() {
    return Algorithms.all().stream()
        .filter(each -> each.spec().quorum() && each.spec().flaw().isEmpty());
  }

  private static List<Networks> otherNetworks() {
    return Stream.of(Networks.values())
        .filter(kind -> kind != Networks.HIVE && !RINGS.contains(kind))
        .toList();
  }

  private static Stream<Algorithm<?, ?>> correct(List<Networks> kinds) {
    return Algorithms.all().stream()
        .filter(each -> !each.spec().quorum())
        .filter(each -> each.spec().flaw().isEmpty() && kinds.contains(each.spec().networks()));
  }

  private static List<String> names(List<Networks> kinds) {
    return correct(kinds).map(each -> each.spec().name()).toList();
  }

  private static String name(Trial trial) {
    return trial.algorithm().spec().name();
  }

  private static Arbitrary<Trial> anyOf(
      List<Networks> kinds, Function<Trials, Stream<Trials>> narrow) {
    return Arbitraries.oneOf(correct(kinds).map(Trials::of).flatMap(narrow).toList());
  }

  /** Fails the property unless each expected value came up in some try. */
  private static void seeEach(String label, Object value, List<?> expected) {
    Statistics.label(label)
        .collect(value)
        .coverage(seen -> expected.forEach(each -> seen.check(each).count(count -> count > 0)));
  }
}
