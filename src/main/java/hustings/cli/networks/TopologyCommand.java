package hustings.cli.networks;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.report.Output;
import hustings.model.InvalidInputException;
import hustings.model.topology.Topology;
import hustings.verify.json.Json;
import hustings.verify.json.TextFiles;
import hustings.verify.networks.TopologySpecs;
import hustings.verify.networks.files.Exports;
import hustings.verify.networks.files.Format;
import hustings.verify.networks.files.NetworkFile;
import hustings.verify.trace.Story;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "topology",
    description = "Facts about a network, and its export as GraphML, GML, DOT or an edge list.",
    footer = {
      "%nFamilies: ring:N, path:N, complete:N, tree:N, grid:WxH, hypercube:D, hive:T, honeycomb:T,",
      "  honeycomb-3d:T, honeycomb-torus:T, random:N[:SEED[:DEGREE]], unit-disk:N[:SEED[:DEGREE]],",
      "  all-graphs:N, graph:N[:A-B,...]. A size may be a range, such as 2..8.",
      "%nExamples:",
      "  hustings topology hive:2..4",
      "  hustings topology backbone.graphml --list",
      "  hustings topology grid:3x2 --export grid.dot"
    })
public final class TopologyCommand implements Runnable {
  /** The nodes and ports that the searches for diameters may visit in all. */
  private static final long SEARCH_STEPS = 400_000_000;

  @Parameters(
      arity = "0..1",
      paramLabel = "NET",
      description = "A family and size, or a GraphML, GML, DOT or edge-list file.")
  private @Nullable String argument;

  @Option(names = "--topology", paramLabel = "NET", description = "The same, as an option.")
  private @Nullable String option;

  @Option(
      names = "--list",
      description = "List the nodes and links, with the indexes that --starters and --down take.")
  private boolean list;

  @Option(names = "--exact", description = "Settle the diameter, however long that takes.")
  private boolean exact;

  @Option(
      names = "--export",
      paramLabel = "FILE",
      description =
          "Write the network, in the format of its extension: .graphml, .gml, .dot or .csv.")
  private @Nullable Path export;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "graphml, gml, dot or edges. Without --export, print the network in it.")
  private @Nullable Format format;

  @Mixin private Output output;

  @Override
  public void run() {
    String value = argument == null ? option : argument;
    if (value == null || (argument != null && option != null)) {
      throw new InvalidInputException("give one network, such as hive:2 or a file");
    }
    Optional<NetworkFile> file = NetworkFile.namedBy(value).map(NetworkFile::read);
    List<Topology> networks =
        file.map(read -> List.of(read.topology())).orElseGet(() -> TopologySpecs.parse(value));
    if (networks.size() > 1 && (list || export != null || format != null)) {
      throw new InvalidInputException(
          "--list, --export and --format take one network, and "
              + value
              + " is "
              + networks.size());
    }
    List<String> notes = new ArrayList<>(file.map(NetworkFile::notes).orElse(List.of()));
    Path target = export;
    if (target != null) {

      TextFiles.save(
          target, Exports.text(networks.get(0), format == null ? Format.toWrite(target) : format));
      notes.add("exported to " + export);
    } else if (format != null) {
      if (output.isJson() || list) {
        throw new InvalidInputException("with --json or --list, --format needs --export FILE");
      }
      output.out().print(Exports.text(networks.get(0), format));
      return;
    }
    report(networks, notes);
  }

  private void report(List<Topology> networks, List<String> notes) {
    long size = networks.stream().mapToLong(network -> network.nodes() + network.ends()).sum();
    long searches = exact ? Long.MAX_VALUE : SEARCH_STEPS / size;
    List<NetworkSummary> surveys =
        networks.stream().map(network -> NetworkSummary.of(network, searches)).toList();
    if (surveys.stream().anyMatch(survey -> !survey.diameter().isExact())) {
      notes.add("the search for the diameter stopped at bounds; --exact finishes it");
    }
    output.print(() -> text(surveys, notes), () -> json(surveys, notes));
  }

  private String text(List<NetworkSummary> surveys, List<String> notes) {
    StringBuilder text = new StringBuilder(NetworkSummary.table(surveys));
    notes.forEach(note -> text.append("\nnote: ").append(Story.printable(note)));
    return text + (list ? "\n\n" + surveys.get(0).listing() : "");
  }

  private ObjectNode json(List<NetworkSummary> surveys, List<String> notes) {
    ObjectNode json = surveys.size() == 1 ? surveys.get(0).json(list) : Json.object();
    if (surveys.size() > 1) {
      ArrayNode each = json.putArray("networks");
      surveys.forEach(survey -> each.add(survey.json(false)));
    }
    notes.forEach(json.putArray("notes")::add);
    return json;
  }
}
