package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Violation;
import hustings.verify.json.Json;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import java.util.ArrayList;
import java.util.List;

/**
 * The first answer of a program's node that is not the reference's.
 *
 * @param history the node's inputs so far, of which the last is the one that was answered
 * @param disks what the program had stored at the beginning of each life
 */
public record Difference(NodeHistory history, List<JsonNode> disks, Answer expected, Answer got) {
  int length() {
    return history.length();
  }

  /** The lines of the protocol that lead to the difference, from the first {@code init} on. */
  public ArrayNode inputs() {
    ArrayNode inputs = Json.array();
    int left = length();
    List<NodeHistory> lives = history.lives();
    for (int life = 0; life < lives.size(); life++) {
      Init init = lives.get(life).init().withStored(disks.get(life));
      inputs.add(init.toJson());
      for (Reaction reaction : lives.get(life).reactions()) {
        inputs.add(init.toJson(reaction.input()));
        // A program that asks for other coins has differed before it hears how the reference's
        // fell.
        if (--left > 0 || life + 1 < lives.size() || expected.coins().equals(got.coins())) {
          reaction.choices().coins().forEach(value -> inputs.add(Question.chosen(value)));
        }
      }
    }
    return inputs;
  }

  public ObjectNode toJson() {
    ObjectNode json = Json.object().put("node", history.node());
    json.set("inputs", inputs());
    json.set("expected", expected.toJson());
    return json.set("got", got.toJson());
  }

  /** The inputs so far, what was expected and what the program answered, a line each. */
  public String describe() {
    List<String> lines = new ArrayList<>();
    lines.add(history.init().name() + " differs from the reference. Its inputs so far:");
    inputs().forEach(input -> lines.add("  " + input));
    lines.add("expected: " + expected.toJson());
    lines.add("got:      " + got.toJson());
    return String.join("\n", lines);
  }

  Violation violation() {
    return new Violation(
        Property.CONFORMANCE,
        "those are the reference's steps; in place of the last, "
            + history.init().name()
            + " answers "
            + got.toJson(),
        List.of(history.node()));
  }
}
