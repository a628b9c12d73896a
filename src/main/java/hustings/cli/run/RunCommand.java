package hustings.cli.run;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.cli.NetworkOptions;
import hustings.cli.Output;
import hustings.cli.ProgressDisplay;
import hustings.cli.Subject;
import hustings.cli.SubjectOptions;
import hustings.cli.TimeOptions;
import hustings.cli.TraceOption;
import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Starters;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.simulate.RandomWaypoint;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Scenario;
import hustings.verify.simulate.ScenarioFile;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Shrinker;
import hustings.verify.simulate.Simulator;
import hustings.verify.simulate.SpareLinks;
import hustings.verify.trace.Trace;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code run}: one execution, at any size, with its cost. */
@Command(
    name = "run",
    description = "Runs one execution, at any size, and shows its cost.",
    footer = {
      "%nAll nodes start unless --starters says otherwise. Fault budgets are spent at seeded moments.",
      "%nExamples:",
      "  hustings run chang-roberts --topology ring:16 --ids descending",
      "  hustings run hive --topology hive:3 --starters 0 --schedule random --seed 7",
      "  hustings run manet --mobility 50 --range 0.2"
    })
public final class RunCommand implements Callable<Integer> {
  /** A longer trace would be past the size of file that {@code replay} reads. */
  private static final int LONGEST_SAVED_TRACE = 2_000_000;

  @Mixin private SubjectOptions subjectOptions;
  @Mixin private NetworkOptions network;

  @Option(
      names = "--schedule",
      paramLabel = "ORDER",
      description = "lockstep (default); random; or skewed, where each link has its own speed.")
  private Schedule.Kind kind = Schedule.Kind.LOCKSTEP;

  @Option(
      names = "--seed",
      paramLabel = "S",
      description = "Fixes delays, optional starts, faults and movement. Default: 1.")
  private long seed = 1;

  @Option(
      names = "--scenario",
      paramLabel = "FILE",
      description = "Changes to the network, each at its step; see docs/running.md.")
  private @Nullable Path scenarioFile;

  @Mixin private MobilityOptions mobility;

  @Option(
      names = "--max-events",
      paramLabel = "N",
      description = "Give up on a longer run. Default: far past what the network's size explains.")
  private @Nullable Long maxEvents;

  @Mixin private TimeOptions time;

  @Option(
      names = "--shrink",
      description = "On a violation, show and save a shrunk trace in place of the whole run.")
  private boolean shrink;

  @Mixin private TraceOption traceOption;
  @Mixin private Output output;

  @Override
  public Integer call() {
    if (maxEvents != null && maxEvents < 1) {
      throw new InvalidInputException("--max-events must be above 0");
    }
    try (Subject subject = subjectOptions.open()) {
      Run run;
      Result result;
      try (ProgressDisplay progress = output.progress()) {
        Limits limits = time.limits(progress);
        run = run(subject.algorithm(), limits);
        result = subject.qualify(shrink ? shrunk(run.result(), limits) : run.result());
      }
      report(run, result);
      return result.verdict().exitCode();
    }
  }

  private Run run(Algorithm<?, ?> algorithm, Limits limits) {
    RandomWaypoint movement = mobility.model(seed);
    if (movement != null) {
      return runMoving(algorithm, movement, limits);
    }
    Configuration base = network.exactly(algorithm, Starters.ALL, null);
    if (scenarioFile == null) {
      return simulator(SpareLinks.forSeededChanges(base, seed), limits).run();
    } else if (base.conditions().budget().isStructural()) {
      throw new InvalidInputException(
          "a scenario lists its own changes, so leave out --changes, --crashes and --recoveries");
    }
    ScenarioFile file = new ScenarioFile(scenarioFile, base.topology());
    Scenario scenario = file.scenario();
    if (scenario.count(Event.Start.class) > 0) {
      base = network.exactly(algorithm, Starters.ANY, base.topology());
    }
    Run run = runScripted(base, scenario, limits);
    file.requirePlayed(run);
    return run;
  }

  private Run runMoving(Algorithm<?, ?> algorithm, RandomWaypoint movement, Limits limits) {
    if (network.hasTopology() || scenarioFile != null) {
      throw new InvalidInputException(
          "--mobility makes its own network and changes, so leave out --topology and --scenario");
    }
    Configuration base = network.exactly(algorithm, Starters.ALL, movement.topology());
    Budget budget = base.conditions().budget();
    if (budget.allows(Fault.CRASH) || budget.allows(Fault.RECOVERY)) {
      throw new InvalidInputException("--mobility cannot go with --crashes or --recoveries");
    }
    int mostChanges = budget.get(Fault.CHANGE) == 0 ? Integer.MAX_VALUE : budget.get(Fault.CHANGE);
    return runScripted(base, movement.scenario(mobility.duration(), mostChanges), limits);
  }

  private Run runScripted(Configuration base, Scenario scenario, Limits limits) {
    return simulator(scenario.fit(base), limits).script(scenario.cues()).withSeededLosses().run();
  }

  private Simulator simulator(Configuration configuration, Limits limits) {
    Simulator simulator =
        new Simulator(configuration).schedule(new Schedule(kind, seed)).limits(limits);
    if (maxEvents != null) {
      simulator.patient().maxEvents(maxEvents);
    }
    return traceOption.file() == null ? simulator : simulator.traced();
  }

  private static Result shrunk(Result result, Limits limits) {
    Trace whole = result.trace();
    return whole == null
        ? result
        : Shrinker.shrink(whole, limits).result(result.engine()).withScope(result.scope());
  }

  private void report(Run run, Result result) {
    RunReport report = new RunReport(run, result);
    Trace trace = result.trace() == null ? run.trace() : result.trace();
    Path file = traceOption.file();
    if (file != null && trace != null && trace.events().size() <= LONGEST_SAVED_TRACE) {
      TraceOption.save(trace, file);
      ObjectNode json = report.json().put("trace", file.toString());
      output.print(() -> report.text() + "\nThe trace is in " + file, () -> json);
      return;
    }
    output.print(report::text, report::json);
    if (file != null && trace != null) {
      throw new InvalidInputException(
          file + " was not written: a saved trace has at most " + LONGEST_SAVED_TRACE + " events");
    }
  }
}
