package hustings.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import hustings.verify.Progress;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ProgressDisplayTest {
  private static final Progress.Search SEARCH =
      new Progress.Search("states", 3_000_000, 41, Duration.ofSeconds(4));

  private static String shown(Consumer<Progress> work) {
    StringWriter text = new StringWriter();
    try (ProgressDisplay display = new ProgressDisplay(new PrintWriter(text), 0)) {
      work.accept(display);
    }
    return text.toString().strip();
  }

  @Test
  void aSearchShowsItsStatesRateDepthAndMemory() {
    String search = "3,000,000 states, 750,000/s, depth 41, [1-9][\\d,]* MB";
    assertThat(shown(display -> display.report(SEARCH))).matches(search);
    assertThat(shown(display -> display.report("configurations", 2, 24, SEARCH)))
        .matches("2 of 24 configurations; now " + search);
  }
}
