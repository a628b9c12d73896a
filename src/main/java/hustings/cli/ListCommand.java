package hustings.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Output;
import hustings.model.Algorithm;
import hustings.model.Bound;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "list", description = "The algorithms, with their assumptions and bounds.")
final class ListCommand implements Runnable {
  @Mixin private Output output;

  @Override
  public void run() {
    List<Spec> specs = Algorithms.all().stream().map(Algorithm::spec).toList();
    output.print(
        () -> String.join("\n\n", specs.stream().map(ListCommand::text).toList()),
        () -> json(specs));
  }

  private static String text(Spec spec) {
    List<String> assumes = new ArrayList<>(List.of(spec.networks().phrase()));
    if (spec.rounds()) {
      assumes.add("synchronous rounds");
    }
    if (!spec.knowledge().isEmpty()) {
      assumes.add("knows " + labels(spec.knowledge()));
    }
    List<String> lines = new ArrayList<>(List.of(spec.name() + ": " + spec.summary()));
    lines.add("  assumes:  " + String.join("; ", assumes));
    lines.add(
        "  elects:   "
            + spec.winner().phrase()
            + (spec.eventual() ? ", eventually" : ", for good"));
    lines.add(
        "  survives: "
            + (spec.survives().isEmpty()
                ? "no faults; needs reliable fifo links"
                : labels(spec.survives())));
    spec.bound().ifPresent(bound -> lines.add("  messages: at most " + bound.formula()));
    spec.flaw().ifPresent(flaw -> lines.add("  WRONG:    " + flaw));
    return String.join("\n", lines);
  }

  private static String labels(List<? extends Enum<?>> items) {
    return String.join(", ", items.stream().map(Wire::kind).toList());
  }

  private static ObjectNode json(List<Spec> specs) {
    ObjectNode json = Json.object();
    ArrayNode algorithms = json.putArray("algorithms");
    for (Spec spec : specs) {
      ObjectNode entry =
          algorithms.addObject().put("name", spec.name()).put("summary", spec.summary());
      entry.put("networks", Wire.kind(spec.networks())).put("winner", Wire.kind(spec.winner()));
      entry.put("leadership", spec.eventual() ? "eventual" : "final");
      entry.put("announces", spec.announces()).put("starts", spec.startsAll() ? "all" : "any");
      entry.put("lateStarts", spec.lateStarts()).put("rounds", spec.rounds());
      entry.set("knows", Wire.value(spec.knowledge()));
      entry.set("survives", Wire.value(spec.survives()));
      entry
          .put("bound", spec.bound().map(Bound::formula).orElse(null))
          .put("flaw", spec.flaw().orElse(null));
    }
    return json;
  }
}
