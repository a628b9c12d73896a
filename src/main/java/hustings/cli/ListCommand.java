package hustings.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Output;
import hustings.model.Algorithm;
import hustings.model.Bound;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.JudgedProperties;
import hustings.model.network.Property;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.source.SourceFiles;
import hustings.verify.trace.Story;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "The algorithms, with their assumptions, properties and parameters.")
final class ListCommand implements Runnable {
  @Parameters(
      paramLabel = "ALG",
      description = "Names, or .java files. Default: all that are built in.")
  private List<String> names = new ArrayList<>();

  @Mixin private Output output;

  @Override
  public void run() {
    List<Algorithm<?, ?>> listed =
        names.isEmpty()
            ? Algorithms.all()
            : names.stream().<Algorithm<?, ?>>map(SourceFiles::resolve).toList();
    output.print(
        () -> String.join("\n\n", listed.stream().map(ListCommand::text).toList()),
        () -> json(listed));
  }

  private static String text(Algorithm<?, ?> algorithm) {
    Spec spec = algorithm.spec();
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
            + switch (spec.leadership()) {
              case FINAL -> ", for good";
              case EVENTUAL -> ", eventually";
              case PER_TERM -> ", at most one in a term";
              case EXCLUSIVE -> ", never two at once";
            }
            + (spec.quorum() ? ", if it can reach a majority of the voters" : ""));
    lines.add(
        "  survives: "
            + (spec.survives().isEmpty()
                ? "no faults; needs reliable fifo links"
                : labels(spec.survives())));
    spec.bound().ifPresent(bound -> lines.add("  messages: at most " + bound.formula()));
    lines.add("  held to:  " + String.join(", ", properties(algorithm)));
    spec.parameters()
        .forEach(
            (name, usual) -> lines.add("  takes:    --set " + name + "=N, by default " + usual));
    spec.flaw().ifPresent(flaw -> lines.add("  WRONG:    " + flaw));
    return String.join("\n", lines.stream().map(Story::printable).toList());
  }

  /** The names that {@code --properties} takes. */
  private static List<String> properties(Algorithm<?, ?> algorithm) {
    return JudgedProperties.of(algorithm).all().stream()
        .filter(property -> property != Property.BOUND || algorithm.spec().bound().isPresent())
        .map(Property::label)
        .toList();
  }

  private static String labels(List<? extends Enum<?>> items) {
    return String.join(", ", items.stream().map(Wire::kind).toList());
  }

  private static ObjectNode json(List<Algorithm<?, ?>> listed) {
    ObjectNode json = Json.object();
    ArrayNode algorithms = json.putArray("algorithms");
    for (Algorithm<?, ?> algorithm : listed) {
      Spec spec = algorithm.spec();
      ObjectNode entry =
          algorithms.addObject().put("name", spec.name()).put("summary", spec.summary());
      entry.put("networks", Wire.kind(spec.networks())).put("winner", Wire.kind(spec.winner()));
      entry.put("leadership", Wire.kind(spec.leadership())).put("quorum", spec.quorum());
      entry.put("announces", spec.announces()).put("starts", spec.startsAll() ? "all" : "any");
      entry.put("lateStarts", spec.lateStarts()).put("rounds", spec.rounds());
      entry.set("knows", Wire.value(spec.knowledge()));
      entry.set("survives", Wire.value(spec.survives()));
      entry.set("properties", Wire.value(properties(algorithm)));
      spec.parameters().forEach(entry.putObject("parameters")::put);
      entry
          .put("bound", spec.bound().map(Bound::formula).orElse(null))
          .put("flaw", spec.flaw().orElse(null));
    }
    return json;
  }
}
