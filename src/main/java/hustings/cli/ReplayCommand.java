package hustings.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.options.RequestCommand;
import hustings.cli.report.Output;
import hustings.cli.viewer.PictureOptions;
import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.Spec;
import hustings.model.network.Violation;
import hustings.verify.Result;
import hustings.verify.Scopes;
import hustings.verify.Verdict;
import hustings.verify.conformance.DifferenceTraces;
import hustings.verify.conformance.JavaImplementation;
import hustings.verify.mpi.LeaderPattern;
import hustings.verify.mpi.MpiAlgorithm;
import hustings.verify.objects.NodeClass;
import hustings.verify.program.Audit;
import hustings.verify.program.Program;
import hustings.verify.program.ProgramAlgorithm;
import hustings.verify.request.Options;
import hustings.verify.request.Request;
import hustings.verify.request.Response;
import hustings.verify.trace.ConfigurationJson;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Story;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import hustings.verify.trace.TraceMigration;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description = "Re-executes a trace and shows it. Exits 1 if it ends in a violation.",
    footer = {
      "%nExamples:",
      "  hustings replay lost-token.trace.json",
      "  hustings replay lost-token.trace.json --html lost-token.html",
      "  hustings replay mine.trace.json --program 'python3 my_election.py'"
    })
final class ReplayCommand extends RequestCommand {
  private static final String RECORDED =
      "the answers recorded in the trace were replayed; --program CMD or --algorithm ALG runs the"
          + " code itself";

  @Parameters(paramLabel = "TRACE", description = "A file written by --trace.")
  private Path file;

  @Option(
      names = "--program",
      paramLabel = "CMD",
      description = "Take this program through the trace's events, under the trace's promises.")
  private @Nullable String command;

  @Option(
      names = "--algorithm",
      paramLabel = "ALG",
      description = "Take this algorithm or .java file through the trace's events.")
  private @Nullable String algorithm;

  @Mixin private PictureOptions pictures;
  @Mixin private Output output;

  /** An execution, and the property that its file says it broke. */
  private record Replayed(Trace trace, String savedAs, boolean recorded, List<String> notes) {}

  ReplayCommand() {
    super(Options.LEADER_PATTERN, Options.REPLY_TIMEOUT, Options.CLASS_PATH);
  }

  @Override
  public Integer call() {
    if (command != null && algorithm != null) {
      throw new InvalidInputException("give --program or --algorithm, not both");
    }
    Request request = request().withText(Options.ALG, algorithm).compiled();
    NodeClass.Source nodes = request.find(Options.NODES);
    if (command != null || nodes != null) {
      try (Program program =
          nodes != null
              ? new NodeClass(nodes).program()
              : Program.of(Objects.requireNonNull(command), request.get(Options.REPLY_TIMEOUT))) {
        return show(read(json -> onProgram(json, program)));
      }
    } else if (algorithm != null) {
      Algorithm<?, ?> other = request.get(Options.ALG);
      return show(read(json -> onAlgorithm(json, other)));
    }
    return show(read(json -> DifferenceTraces.rejudge(json, TraceFile.fromJson(json))));
  }

  private Replayed read(Function<JsonNode, Trace> replay) {
    return TraceFile.read(
        file,
        json ->
            new Replayed(
                replay.apply(json),
                json.path("property").asText(),
                command == null
                    && algorithm == null
                    && (json.has("answers") || DifferenceTraces.hasDifference(json)),
                TraceMigration.notes(json)));
  }

  private static Trace onAlgorithm(JsonNode json, Algorithm<?, ?> other) {
    return DifferenceTraces.hasDifference(json)
        ? DifferenceTraces.askAgain(json, TraceFile.fromJson(json), new JavaImplementation(other))
        : TraceFile.fromJson(json, other);
  }

  private Trace onProgram(JsonNode json, Program program) {
    if (DifferenceTraces.hasDifference(json)) {
      return DifferenceTraces.askAgain(json, TraceFile.fromJson(json), program);
    }
    Spec promises = TraceFile.algorithm(json).spec();
    if (json.has("leaderPattern")) {
      String pattern = request().text(Options.LEADER_PATTERN, json.get("leaderPattern").asText());
      Duration timeout = request().get(Options.REPLY_TIMEOUT);
      try (MpiAlgorithm ranks =
          new MpiAlgorithm(
              program.name(),
              timeout,
              Instant.MAX,
              LeaderPattern.parse(pattern),
              promises.winner())) {
        return TraceFile.fromJson(json, ranks);
      }
    }
    JsonNode plain = json.<ObjectNode>deepCopy().without(List.of("properties", "set"));
    ProgramAlgorithm subject =
        ProgramAlgorithm.of(program, promises, null, other -> ConfigurationJson.read(plain, other));
    Trace trace = TraceFile.fromJson(json, subject);
    subject.audit(trace);
    return trace;
  }

  private int show(Replayed replayed) {
    Algorithm<?, ?> subject = replayed.trace().configuration().algorithm();
    boolean isProgram = subject instanceof ProgramAlgorithm;
    Result result =
        result(replayed).withNotes(isProgram ? Audit.extent(replayed.trace()) : List.of());
    Trace trace =
        result.trace() == null
            ? new Trace(
                replayed.trace().configuration(), replayed.trace().events(), Trace.NO_LOOP, null)
            : result.trace();
    pictures.draw(trace);
    output.print(() -> text(result, trace), Response.of(result)::json);
    return result.verdict().exitCode();
  }

  private static Result result(Replayed replayed) {
    Trace trace = replayed.trace();
    Violation violation = trace.violation();
    Result result =
        violation == null
            ? Result.of(Verdict.PASSED, "replay", Scopes.describe(trace.configuration()))
            : trace.breaksProgram()
                ? Result.of(Verdict.BROKEN, "replay", Scopes.describe(trace.configuration()))
                    .withReason(violation.detail())
                    .withTrace(trace)
                : Replay.restsOnChance(trace)
                    ? RandomLoops.judge(trace)
                    : Result.violated("replay", trace);
    result = result.withNotes(replayed.notes());
    String savedAs = replayed.savedAs();
    Violation found = result.violation();
    if (!savedAs.isEmpty() && (found == null || !found.property().label().equals(savedAs))) {
      result = result.withNote("when the trace was saved, it broke " + savedAs);
    }
    return replayed.recorded() ? result.withNote(RECORDED) : result;
  }

  private static String text(Result result, Trace trace) {
    List<String> lines = new ArrayList<>(List.of(Story.printable(result.scope())));
    result.notes().forEach(note -> lines.add("note: " + Story.printable(note)));
    lines.add(Story.tell(trace));
    if (result.verdict() == Verdict.INCONCLUSIVE) {
      lines.add("inconclusive: " + Story.printable(String.valueOf(result.reason())));
    } else if (trace.violation() == null) {
      lines.add("passed: this execution breaks no property");
    }
    return String.join("\n", lines);
  }
}
