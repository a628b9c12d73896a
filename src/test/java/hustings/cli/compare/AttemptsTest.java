package hustings.cli.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hustings.cli.Cli;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AttemptsTest {
  private static final int SAMPLES = 4000;

  /** The exact means are those of leader_sync, in the Quantitative Verification Benchmark Set. */
  @ParameterizedTest
  @CsvSource({"3, 2, 4, 3", "4, 2, 2, 1", "4, 3, 27, 20", "5, 2, 16, 5", "5, 4, 256, 225"})
  void itaiRodehTakesTheExactMean(int nodes, int range, double numerator, double denominator) {
    Cli cli =
        Cli.run(
            "compare itai-rodeh --ids random --json --topology ring:%s --set range=%s --samples %s"
                .formatted(nodes, range, SAMPLES));
    double mean = numerator / denominator;
    // The number of attempts is geometric.
    double standardError = Math.sqrt(mean * (mean - 1) / SAMPLES);
    assertThat(cli.exit()).isZero();
    assertThat(cli.json().at("/rows/0/attempts").asDouble())
        .isCloseTo(mean, within(3 * standardError));
  }

  @Test
  void aParameterGoesToTheAlgorithmsThatDeclareIt() {
    assertThat(Cli.run("compare itai-rodeh lelann --topology ring:3 --set range=2").out())
        .contains("attempts", "lelann", "range is 2");
    assertThat(Cli.run("compare lelann --topology ring:3").out()).doesNotContain("ttempts");
    assertThat(Cli.run("compare lelann --set range=2").err()).contains("has a parameter 'range'");
  }
}
