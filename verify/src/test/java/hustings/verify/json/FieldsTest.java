package hustings.verify.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** A damaged file must be refused, and never read as some other configuration or count. */
class FieldsTest {
  private static void assertRefused(String value, BiConsumer<JsonNode, String> reader)
      throws IOException {
    JsonNode object = Json.mapper().readTree("{\"field\":" + value + "}");
    assertThatThrownBy(() -> reader.accept(object, "field"))
        .hasMessageStartingWith("\"field\" must be");
    assertThatThrownBy(() -> reader.accept(object, "other"))
        .hasMessageStartingWith("\"other\" is missing");
  }

  @Test
  void aValueOfTheWrongKindIsRefused() throws IOException {
    assertRefused("\"lifo\"", (object, name) -> Fields.choice(object, name, "fifo", "unordered"));
    assertRefused("-1", Fields::count);
    assertRefused("1.5", Fields::count);
    assertRefused("[1, \"2\"]", Fields::longs);
    assertRefused("1", Fields::integers);
  }

  @Test
  void aCountMayPassAnInt() {
    assertThat(Fields.count(Json.object().put("states", 1L << 40), "states")).isEqualTo(1L << 40);
  }
}
