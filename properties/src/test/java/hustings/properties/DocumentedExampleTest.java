package hustings.properties;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DocumentedExampleTest {
  @Test
  void theManualQuotesTheExampleAsItRuns() throws IOException {
    Path root = Path.of(System.getProperty("hustings.root"));
    assertThat(root.resolve("docs/campaigns.md"))
        .content(UTF_8)
        .contains(
            Files.readString(root.resolve("properties/src/test/java/example/MyElectionTest.java")));
  }
}
