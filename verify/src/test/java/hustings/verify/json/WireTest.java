package hustings.verify.json;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Messages are compared in this form, so two that differ must not be written alike. */
class WireTest {
  enum Signal {
    WAKE_UP
  }

  private record RingResult(
      Signal signal, Map<String, Integer> counts, Set<String> names, String word) {}

  @Test
  void aRecordIsAnObjectWithItsType() {
    RingResult result =
        new RingResult(Signal.WAKE_UP, Map.of("b", 2, "a", 1), Set.of("y", "x"), "9");
    assertThat(Wire.message(result).toString().replace('"', '\''))
        .isEqualTo(
            "{'type':'ring-result','signal':'wake-up','counts':{'a':1,'b':2},'names':['x','y'],'word':'9'}");
    assertThat(Wire.text(result))
        .startsWith("ring-result(signal=wake-up, ")
        .endsWith("word=\"9\")");
    assertThat(Wire.kind(result))
        .isEqualTo(Wire.kind(Wire.message(result)))
        .isEqualTo("ring-result");
  }

  static final class PlainToken {
    final long id = 9;
    final int[] path = {1, 2};
  }

  @Test
  void aPlainClassIsWrittenLikeARecord() {
    assertThat(Wire.text(new PlainToken())).isEqualTo("plain-token(id=9, path=[1,2])");
  }

  @Test
  void anEnumConstantIsAMessageWithNoFieldsAndAnythingElseIsItself() {
    assertThat(Wire.message(Signal.WAKE_UP)).hasToString("{\"type\":\"wake-up\"}");
    assertThat(Wire.text(List.of(1, 2))).isEqualTo("[1,2]");
    assertThat(Wire.kind(Wire.value(7))).isEqualTo("message");
  }
}
