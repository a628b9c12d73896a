package hustings.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Conditions;
import hustings.model.network.Configuration;
import hustings.model.network.Links;
import hustings.model.network.Starters;
import hustings.model.topology.Topologies;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.simulate.Observer;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** People implement from the page, so it must say what the code does. */
class AlgorithmsPageTest {
  static Stream<String> documented() {
    return Algorithms.all().stream()
        .map(Algorithm::spec)
        .filter(spec -> spec.networks() != Networks.HIVE)
        .map(Spec::name)
        .filter(name -> !name.startsWith("van-leeuwen-tan-"));
  }

  @ParameterizedTest
  @MethodSource("documented")
  void givesTheBoundAndEveryMessageOnTheWire(String name) throws IOException {
    Algorithm<?, ?> algorithm = Algorithms.named(name);
    String page = Files.readString(Cli.ROOT.resolve("docs/algorithms.md"));
    algorithm
        .spec()
        .bound()
        .ifPresent(
            bound ->
                assertThat(page)
                    .containsPattern(
                        Pattern.quote("[`" + name + "`]")
                            + ".*`"
                            + Pattern.quote(bound.formula())));
    String section = page.split("### " + name + "\n", -1)[1].split("\n##", -1)[0];
    Set<String> shown = new HashSet<>();
    for (Matcher row = Pattern.compile("\\| `(\\{.*})`").matcher(section); row.find(); ) {
      shown.add(shape(Json.mapper().readTree(row.group(1))));
    }
    assertThat(shown).isEqualTo(sent(algorithm));
  }

  private static Set<String> sent(Algorithm<?, ?> algorithm) {
    Configuration configuration =
        new Configuration(
            algorithm,
            Topologies.ring(3),
            new long[] {4, 9, 2},
            Conditions.DEFAULT.with(Starters.ALL));
    Set<String> sent = new HashSet<>();
    Observer collector =
        (outcome, step, world) -> {
          if (outcome.reaction() != null) {
            outcome.reaction().sends().forEach(s -> sent.add(shape(Wire.message(s.message()))));
          }
        };
    new Simulator(configuration).observer(collector).run();
    // Some of their messages are sent only in a storm.
    for (int seed = 0; seed < 5 && algorithm.spec().hasTerms(); seed++) {
      Conditions storm = configuration.conditions().with(Links.LOSSY).withEarlyTimeouts();
      new Simulator(configuration.with(storm))
          .schedule(Schedule.random(seed))
          .observer(collector)
          .run();
    }
    return sent;
  }

  private static String shape(JsonNode message) {
    return message.path("type").asText()
        + message.properties().stream().map(Map.Entry::getKey).toList();
  }
}
