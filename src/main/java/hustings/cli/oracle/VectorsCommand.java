package hustings.cli.oracle;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Output;
import hustings.cli.report.ProgressDisplay;
import hustings.verify.json.Json;
import hustings.verify.json.TextFiles;
import hustings.verify.request.RequestedScope;
import hustings.verify.source.SourceFiles;
import hustings.verify.trace.Story;
import hustings.verify.trace.TraceFile;
import hustings.verify.vectors.Vectors;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "vectors",
    description =
        "Prints JSON test cases that take an algorithm through its branches, for any language.",
    footer = {"%nExample:", "  hustings vectors chang-roberts --output chang-roberts.vectors.json"})
public final class VectorsCommand implements Runnable {
  @Parameters(paramLabel = "ALG", description = "A name from 'list', or a .java file.")
  private String algorithm;

  @Option(
      names = {"--output", "-o"},
      paramLabel = "FILE",
      description = "Save them here, and print their coverage.")
  private @Nullable Path file;

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      split = ",",
      description = "Give a parameter that the algorithm declares. Repeat it for several.")
  private List<String> settings = new ArrayList<>();

  @Mixin private Output output;

  @Override
  public void run() {
    ObjectNode vectors;
    try (ProgressDisplay progress = output.progress()) {
      vectors =
          Vectors.of(SourceFiles.resolve(algorithm), RequestedScope.settings(settings), progress);
    }
    Path saved = file;
    if (saved == null) {
      output.print(() -> TraceFile.format(vectors).strip(), () -> vectors);
      return;
    }
    TextFiles.save(saved, TraceFile.format(vectors));
    int cases = vectors.path("cases").size();
    JsonNode coverage = vectors.path("coverage");
    output.print(
        () -> Story.printable(summary(saved, cases, coverage)),
        () ->
            Json.object()
                .put("file", saved.toString())
                .put("cases", cases)
                .set("coverage", coverage));
  }

  private static String summary(Path file, int cases, JsonNode coverage) {
    String missed =
        coverage
            .path("missed")
            .valueStream()
            .map(JsonNode::asText)
            .distinct()
            .collect(joining(", "));
    return "Wrote %d cases to %s. They take %s of %s branches%s"
        .formatted(
            cases,
            file,
            coverage.path("covered"),
            coverage.path("branches"),
            missed.isEmpty() ? "." : "; the rest are at " + missed);
  }
}
