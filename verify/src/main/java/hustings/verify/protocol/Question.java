package hustings.verify.protocol;

import static hustings.verify.json.Fields.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.Outbox;
import hustings.model.network.CutOffException;
import hustings.model.network.TimeSource;
import hustings.verify.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * What a program may ask in place of its reply: a coin, or the time.
 *
 * @param outcomes of the coin, or 0 for the time
 * @param sampled the outcomes are only samples of a larger range
 * @param at where the program reads the clock, if it says
 */
public record Question(int outcomes, boolean sampled, String at) {
  public static final Question CLOCK = new Question(0, false, "");

  /** Whoever answers. */
  @FunctionalInterface
  public interface Answers {
    /** The first outcome of each coin, at the beginning of time. */
    Answers ZERO = question -> 0;

    long to(Question question);

    /** The coins and the time of a handler call. */
    static Answers of(Outbox<?> out) {
      return question -> {
        if (!question.isClock()) {
          return out.choose(question.outcomes());
        } else if (out instanceof TimeSource clock) {
          return clock.now();
        }
        throw new CutOffException("the program reads the clock, and this engine keeps no time");
      };
    }
  }

  public static Question coin(int outcomes) {
    return new Question(outcomes, false, "");
  }

  /** The question in a program's line, or null if the line is none. */
  public static @Nullable Question parse(JsonNode json) {
    if (json.hasNonNull("choose")) {
      JsonNode outcomes = json.get("choose");
      require(
          outcomes.canConvertToExactIntegral()
              && outcomes.canConvertToInt()
              && outcomes.intValue() > 0,
          "\"choose\" must be a whole number from 1 to " + Integer.MAX_VALUE);
      requireOnly(json, "choose", "sampled");
      require(
          !json.hasNonNull("sampled") || json.get("sampled").isBoolean(),
          "\"sampled\" must be true or false");
      return new Question(outcomes.intValue(), json.path("sampled").booleanValue(), "");
    } else if (json.hasNonNull("clock")) {
      require(json.get("clock").booleanValue(), "\"clock\" must be true");
      requireOnly(json, "clock", "at");
      return new Question(0, false, json.path("at").asText(""));
    }
    return null;
  }

  private static void requireOnly(JsonNode json, String field, String optional) {
    require(
        json.size() == (json.has(optional) ? 2 : 1),
        "\"%s\" comes in place of a reply, with no other field but \"%s\""
            .formatted(field, optional));
  }

  public boolean isClock() {
    return outcomes == 0;
  }

  /** As a program asks it. */
  public ObjectNode toJson() {
    ObjectNode json =
        isClock() ? Json.object().put("clock", true) : Json.object().put("choose", outcomes);
    return sampled ? json.put("sampled", true) : json;
  }

  /** The line that answers it. */
  public ObjectNode answer(long value) {
    return isClock() ? Json.object().put("type", "clock").put("now", value) : chosen(value);
  }

  /** The line that says how a coin fell. */
  public static ObjectNode chosen(long value) {
    return Json.object().put("type", "chosen").put("value", value);
  }
}
