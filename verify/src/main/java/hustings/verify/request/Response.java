package hustings.verify.request;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.HaltException;
import hustings.model.InvalidInputException;
import hustings.model.network.CutOffException;
import hustings.model.network.Violation;
import hustings.verify.Reason;
import hustings.verify.Result;
import hustings.verify.StuckException;
import hustings.verify.Verdict;
import hustings.verify.conformance.Difference;
import hustings.verify.conformance.DifferenceTraces;
import hustings.verify.json.Json;
import hustings.verify.json.TextFiles;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.program.TimeUpException;
import hustings.verify.simulate.Run;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a request.
 *
 * @param details what the command's JSON holds beyond the result
 * @param run the execution, for {@code run}
 * @param difference what {@code conform} found, if anything
 */
public record Response(
    Result result, ObjectNode details, @Nullable Run run, @Nullable Difference difference) {
  /** A longer run would take gigabytes of heap to replay. */
  public static final int LONGEST_SAVED_RUN = 2_000_000;

  public static Response of(Result result) {
    return new Response(result, Json.object(), null, null);
  }

  static Response of(Result result, @Nullable Difference difference) {
    ObjectNode json = Json.object();
    if (difference != null) {
      json.set("difference", difference.toJson());
    }
    return new Response(result, json, null, difference);
  }

  static Response of(Result result, Run run) {
    ObjectNode json = Json.object();
    run.leaders().forEach(json.putArray("leaders")::add);
    json.put("components", run.components()).put("steps", run.steps());
    ObjectNode messages = json.putObject("messages").put("total", run.messages());
    run.messagesByKind().forEach(messages.putObject("byKind")::put);
    json.put("starts", run.starts()).put("faults", run.faults());
    json.put("schedule", run.schedule().kind().label()).put("seed", run.schedule().seed());
    return new Response(result, json, run, null);
  }

  /**
   * The verdict on work that a {@link HaltException} or a full heap ended.
   *
   * @throws InvalidInputException if that was the cause, since bad input has no verdict
   */
  public static Response stopped(Throwable cause, String scope) {
    if (cause instanceof InvalidInputException invalid) {
      throw invalid;
    } else if (cause instanceof StuckException stuck) {
      return of(stuck.result(scope));
    } else if (cause instanceof CutOffException) {
      return of(
          Result.of(Verdict.INCONCLUSIVE, "none", scope)
              .withReason(String.valueOf(cause.getMessage())));
    } else if (cause instanceof OutOfMemoryError) {
      return of(Result.of(Verdict.INCONCLUSIVE, "none", scope).withReason(Reason.OUT_OF_MEMORY));
    }
    Verdict verdict = cause instanceof TimeUpException ? Verdict.INCONCLUSIVE : Verdict.BROKEN;
    Result result = Result.of(verdict, "program", scope);
    if (cause instanceof BrokenProgramException broken) {
      Trace trace = broken.trace();
      return of((trace == null ? result : result.withTrace(trace)).withReason(broken.reason()));
    }
    return of(result.withReason(String.valueOf(cause.getMessage())));
  }

  /** The counterexample, or else a run that was traced. */
  public @Nullable Trace trace() {
    return result.trace() == null && run != null ? run.trace() : result.trace();
  }

  /** Saves the trace unless there is none or it is too long, and says whether it did. */
  public boolean saveTrace(Path file) {
    Trace trace = trace();
    if (trace == null || (run != null && trace.events().size() > LONGEST_SAVED_RUN)) {
      return false;
    }
    TextFiles.save(
        file,
        TraceFile.format(
            difference == null
                ? TraceFile.toJson(trace)
                : DifferenceTraces.toJson(trace, difference)));
    return true;
  }

  /** What {@code --json} prints, and a suite's expectations speak of. */
  public ObjectNode json() {
    ObjectNode json = Json.object().put("verdict", result.verdict().label());
    json.put("engine", result.engine()).put("scope", result.scope());
    result.figures().forEach(json::put);
    if (!result.notes().isEmpty()) {
      result.notes().forEach(json.putArray("notes")::add);
    }
    if (result.reason() != null) {
      json.put("reason", result.reason());
    }
    Trace trace = result.trace();
    Violation violation = result.violation();
    if (trace != null && violation != null) {
      if (result.verdict() != Verdict.BROKEN) {
        json.put("property", violation.property().label()).put("detail", violation.detail());
      }
      json.put("topology", trace.configuration().topology().name());
      Arrays.stream(trace.configuration().ids()).forEach(json.putArray("ids")::add);
      json.put("traceLength", trace.events().size());
    } else if (result.property() != null) {
      json.put("property", result.property()).put("detail", result.reason());
    }
    return json.setAll(details);
  }
}
