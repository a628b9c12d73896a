package hustings.verify.request;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.network.Budget;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.topology.Topology;
import hustings.verify.Limits;
import hustings.verify.networks.RandomGraphs;
import hustings.verify.networks.UnitDisk;
import hustings.verify.scope.NetworkList;
import hustings.verify.simulate.RandomWaypoint;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Scenario;
import hustings.verify.simulate.ScenarioFile;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import hustings.verify.simulate.SpareLinks;
import java.util.Objects;

/** The one execution that a request asks for: with seeded faults, a scenario, or moving nodes. */
record RequestedRun(Request request, Algorithm<?, ?> algorithm, Limits limits) {
  private static final double STEPS_TO_CROSS_THE_RANGE = 50;

  Run run() {
    if (request.isGiven(Options.MOBILITY)) {
      return moving(movement(request.get(Options.MOBILITY)));
    } else if (request.isGiven(Options.RANGE, Options.SPEED, Options.PAUSE, Options.DURATION)) {
      throw new InvalidInputException("--range, --speed, --pause and --duration need --mobility");
    }
    Configuration base = new RequestedScope(request).only(algorithm);
    if (!request.isGiven(Options.SCENARIO)) {
      return simulator(SpareLinks.forSeededChanges(base, request.get(Options.SEED))).run();
    } else if (base.conditions().budget().isStructural()) {
      throw new InvalidInputException(
          "a scenario lists its own changes, so leave out --changes, --crashes, --recoveries and --cuts");
    }
    ScenarioFile file = new ScenarioFile(request.get(Options.SCENARIO), base.topology());
    Scenario scenario = file.scenario();
    if (scenario.count(Event.Start.class) > 0 && !request.isGiven(Options.STARTERS)) {
      base = on(base.topology(), request.with(Options.STARTERS, "any"));
    }
    Run run = scripted(base, scenario);
    file.requirePlayed(run);
    return run;
  }

  private RandomWaypoint movement(int nodes) {
    double range =
        request.isGiven(Options.RANGE)
            ? request.get(Options.RANGE)
            : UnitDisk.range(nodes, RandomGraphs.UNIT_DISK_DEGREE);
    double speed =
        Objects.requireNonNullElse(request.find(Options.SPEED), range / STEPS_TO_CROSS_THE_RANGE);
    return new RandomWaypoint(
        nodes, range, speed, request.get(Options.PAUSE), request.get(Options.SEED));
  }

  private Run moving(RandomWaypoint movement) {
    if (request.isGiven(Options.TOPOLOGY, Options.SCENARIO)) {
      throw new InvalidInputException(
          "--mobility makes its own network and changes, so leave out --topology and --scenario");
    }
    Configuration base = on(movement.topology(), request);
    Budget budget = base.conditions().budget();
    if (budget.allows(Fault.CRASH) || budget.allows(Fault.RECOVERY)) {
      throw new InvalidInputException("--mobility cannot go with --crashes or --recoveries");
    } else if (budget.allows(Fault.CUT)) {
      throw new InvalidInputException("--mobility cannot go with --cuts");
    }
    int mostChanges = budget.allows(Fault.CHANGE) ? budget.get(Fault.CHANGE) : Integer.MAX_VALUE;
    return scripted(base, movement.scenario(request.get(Options.DURATION), mostChanges));
  }

  private Configuration on(Topology network, Request rest) {
    return new RequestedScope(rest.with(Options.TOPOLOGY, NetworkList.of(network))).only(algorithm);
  }

  private Run scripted(Configuration base, Scenario scenario) {
    return simulator(scenario.fit(base)).script(scenario.cues()).withSeededLosses().run();
  }

  private Simulator simulator(Configuration configuration) {
    Schedule schedule = new Schedule(request.get(Options.SCHEDULE), request.get(Options.SEED));
    Simulator simulator = new Simulator(configuration).schedule(schedule).limits(limits);
    Long maxEvents = request.find(Options.MAX_EVENTS);
    if (maxEvents != null) {
      if (maxEvents < 1) {
        throw new InvalidInputException("--max-events must be above 0");
      }
      simulator.patient().maxEvents(maxEvents);
    }
    return request.get(Options.TRACED) ? simulator.traced() : simulator;
  }
}
