package hustings.cli.compare;

import hustings.cli.report.Output;
import hustings.cli.report.ProgressDisplay;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.algorithms.Algorithms;
import hustings.model.network.Selection;
import hustings.model.topology.Topology;
import hustings.verify.json.TextFiles;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.RequestedScope;
import hustings.verify.scope.NetworkList;
import hustings.verify.scope.StandardNetworks;
import hustings.verify.source.SourceFiles;
import hustings.verify.trace.Story;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.Stack;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code compare}: cost against size, or the papers' figures against the measured ones. */
@Command(
    name = "compare",
    description = "Compares messages and steps against size, or against the papers' figures.",
    footer = {
      "%nExamples:",
      "  hustings compare chang-roberts peterson --topology ring:2..32 --chart rings.svg",
      "  hustings compare hive tree echo --topology hive:2..4 --starters one --csv",
      "  hustings compare --papers"
    })
public final class CompareCommand implements Callable<Integer> {
  @CommandLine.Spec private CommandLine.Model.CommandSpec command;

  @Parameters(
      paramLabel = "ALG",
      description =
          "Names from 'list', or .java files. Default: every correct one that suits the network.")
  private List<String> names = new ArrayList<>();

  @Option(
      names = "--topology",
      paramLabel = "NET",
      description =
          "A range such as hive:2..8, one network, or a file; may be repeated. Default: small networks that suit the algorithms.")
  private List<String> topologies = new ArrayList<>();

  @Option(
      names = "--ids",
      paramLabel = "CASE",
      split = ",",
      description = "Which of best, random and worst to show. Default: all three.")
  private List<Cost.Case> cases = new ArrayList<>();

  @Option(
      names = "--starters",
      paramLabel = "WHO",
      description =
          "all (default), one (a seeded node), each (one at a time), or node indexes or names.")
  private String starters = "all";

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Give a parameter to the algorithms that declare it. Repeat it for several.")
  private List<String> settings = new ArrayList<>();

  @Option(names = "--samples", paramLabel = "K", description = "Random id orders. Default: 10.")
  private int samples = 10;

  @Option(names = "--seed", paramLabel = "S", description = "Of the first of them. Default: 1.")
  private long seed = 1;

  @Option(names = "--papers", description = "Set the papers' figures beside the measured ones.")
  private boolean papers;

  @Option(
      names = "--csv",
      paramLabel = "FILE",
      arity = "0..1",
      preprocessor = NoAlgorithmAsFile.class,
      description = "Write the rows as CSV, to this file or else to stdout.")
  private @Nullable String csv;

  @Option(
      names = {"--chart", "--svg"},
      paramLabel = "FILE",
      description = "Also draw an SVG chart; with --papers, the first paper's Figure 1.")
  private @Nullable Path chart;

  @Option(
      names = "--measure",
      paramLabel = "WHAT",
      description = "What the chart shows: messages (default) or steps.")
  private Chart.Measure measure = Chart.Measure.MESSAGES;

  @Option(names = "--log", description = "Give the chart logarithmic axes.")
  private boolean logarithmic;

  @Mixin private Output output;

  @Override
  public Integer call() {
    boolean printsCsv = "".equals(csv) || "-".equals(csv);
    Path csvFile = csv == null || printsCsv ? null : Path.of(csv);
    if (printsCsv && output.isJson()) {
      throw new InvalidInputException("stdout takes --csv or --json, not both; give --csv a file");
    } else if (chart != null && !chart.toString().toLowerCase(Locale.ROOT).endsWith(".svg")) {
      throw new InvalidInputException("the chart is SVG, so its name must end in .svg: " + chart);
    }

    Provenance provenance =
        Provenance.of(command.root().commandLine().getParseResult().originalArgs(), seed);
    Findings findings = papers ? papers(provenance) : costs(provenance);
    if (printsCsv) {
      output.out().print(findings.csv());
      findings.failures().forEach(failure -> output.err().println(Story.printable(failure)));
    } else {
      output.print(findings::text, findings::json);
    }
    if (csvFile != null) {
      TextFiles.save(csvFile, findings.csv());
    }
    if (chart != null) {
      TextFiles.save(chart, findings.chart(measure).svg(logarithmic));
    }
    return findings.exitCode();
  }

  private Findings papers(Provenance provenance) {
    CommandLine.ParseResult given = command.commandLine().getParseResult();
    if (!names.isEmpty()
        || Stream.of("--topology", "--ids", "--starters", "--samples", "--set")
            .anyMatch(given::hasMatchedOption)) {
      throw new InvalidInputException(
          "--papers uses the papers' own algorithms, networks, ids and starters");
    }
    return new PapersReport(List.of(RingFigures.paper(), HiveFigures.paper(seed)), provenance);
  }

  private Findings costs(Provenance provenance) {
    List<Algorithm<?, ?>> algorithms = new ArrayList<>();
    names.stream().distinct().forEach(name -> algorithms.add(SourceFiles.resolve(name)));
    List<Topology> networks =
        (topologies.isEmpty() ? List.of(usualNetworks(algorithms)) : topologies)
            .stream().flatMap(name -> NetworkList.parse(name).topologies().stream()).toList();
    requireUsable(algorithms, networks);
    ComparedCases trials = new ComparedCases(starters, networks, samples, seed);
    if (algorithms.isEmpty()) {
      Algorithms.all().stream()
          .filter(
              each -> each.spec().flaw().isEmpty() && (trials.allStart() || !each.spec().rounds()))
          .forEach(algorithms::add);
    }
    try (ProgressDisplay progress = output.progress()) {
      Comparison comparison = new Comparison(trials, settings(algorithms), progress);
      for (Topology network : networks) {
        algorithms.stream()
            .filter(algorithm -> algorithm.spec().networks().accepts(network))
            .forEach(algorithm -> comparison.measure(algorithm, network));
      }
      Set<Cost.Case> shown = cases.isEmpty() ? EnumSet.allOf(Cost.Case.class) : Set.copyOf(cases);
      return new CostReport(comparison, shown, provenance);
    }
  }

  private List<Selection.Setting> settings(List<Algorithm<?, ?>> algorithms) {
    Request request =
        Request.of(Request.Kind.RUN)
            .withText(Options.SET, settings.isEmpty() ? null : String.join(",", settings));
    List<Selection.Setting> given = new RequestedScope(request).conditions().selection().settings();
    for (Selection.Setting setting : given) {
      if (algorithms.stream()
          .noneMatch(each -> each.spec().parameters().containsKey(setting.name()))) {
        throw new InvalidInputException(
            "none of the algorithms has a parameter '" + setting.name() + "'");
      }
    }
    return given;
  }

  /** In {@code --csv hive tree}, hive is an algorithm, and the CSV goes to stdout. */
  static final class NoAlgorithmAsFile implements CommandLine.IParameterPreprocessor {
    @Override
    @SuppressWarnings("JdkObsolete") // picocli's signature
    public boolean preprocess(
        Stack<String> args,
        CommandLine.Model.CommandSpec command,
        CommandLine.Model.ArgSpec option,
        Map<String, Object> info) {
      String next = args.isEmpty() ? "" : args.peek();
      if (next.endsWith(".java")
          || Algorithms.all().stream()
              .anyMatch(each -> each.spec().name().equalsIgnoreCase(next))) {
        args.push("");
      }
      return false;
    }
  }

  private static String usualNetworks(List<Algorithm<?, ?>> algorithms) {
    List<Networks> needed =
        algorithms.stream().map(each -> StandardNetworks.kind(each.spec())).toList();
    if (needed.contains(Networks.HIVE)) {
      return "hive:1..4";
    }
    return needed.contains(Networks.COMPLETE) ? "complete:2..8" : "ring:2..8";
  }

  private static void requireUsable(List<Algorithm<?, ?>> algorithms, List<Topology> networks) {
    Set<String> seen = new HashSet<>();
    for (Algorithm<?, ?> algorithm : algorithms) {
      Spec spec = algorithm.spec();
      if (networks.stream().noneMatch(spec.networks()::accepts)) {
        throw new InvalidInputException(
            spec.name() + " needs " + spec.networks().phrase() + "; give one with --topology");
      } else if (!seen.add(spec.name())) {
        throw new InvalidInputException(
            "two of the algorithms are named " + spec.name() + "; rename one in its spec");
      }
    }
  }
}
