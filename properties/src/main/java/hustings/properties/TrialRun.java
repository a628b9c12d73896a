package hustings.properties;

import hustings.model.Fault;
import hustings.model.network.Cut;
import hustings.model.network.Damage;
import hustings.model.network.Electorate;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Heal;
import hustings.model.network.Outcome;
import hustings.model.network.Referee;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.Figure;
import hustings.verify.Limits;
import hustings.verify.Verdict;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One run of a trial, and what really happened in it, as opposed to what was allowed. */
final class TrialRun {
  /** Each class of sizes ends at this many times the end of the one before. */
  private static final int SIZE_CLASS_RATIO = 4;

  private final Trial trial;
  private final Run run;
  private final Set<Fault> happened = EnumSet.noneOf(Fault.class);
  private @Nullable World last;
  private boolean delivered;
  private boolean lateStart;
  private boolean timeout;
  private boolean healed;
  private boolean cutApart;

  TrialRun(Trial trial, Limits limits) {
    this.trial = trial;
    run =
        trial
            .simulator()
            .limits(limits)
            .observer((outcome, step, world) -> saw(outcome, world))
            .run();
  }

  private void saw(Outcome outcome, World world) {
    last = world;
    Event event = outcome.event();
    if (event instanceof Event.Deliver) {
      delivered = true;
    } else if (event instanceof Event.Start) {
      lateStart |= delivered;
    } else if (event instanceof Event.Timeout) {
      timeout = true;
    } else if (event instanceof FaultEvent fault) {
      happened.add(fault.kind());
      healed |= fault instanceof Heal;
      cutApart |= fault instanceof Cut && isApart(world);
    }
  }

  private static boolean isApart(World world) {
    Electorate electorate = new Electorate(world);
    return IntStream.range(0, world.configuration().nodes())
            .filter(node -> world.actor(node).isLive())
            .map(electorate::component)
            .distinct()
            .count()
        > 1;
  }

  Run run() {
    return run;
  }

  boolean met(Fault fault) {
    return happened.contains(fault);
  }

  /** Whether the run ended with nothing to judge, as when its only starter crashed unheard. */
  boolean isVacuous() {
    return run.verdict() == Verdict.INCONCLUSIVE
        && (last == null || (Rules.isQuiescent(last) && !Referee.hasElected(last)));
  }

  /**
   * The counts for a campaign's report. Whatever could happen is there even if it did not, so that
   * a gap shows.
   */
  Map<Figure, Long> figures(Trials trials) {
    Map<Figure, Long> figures = new LinkedHashMap<>();
    int nodes = trial.topology().nodes();
    figures.put(Figure.total("events"), run.events());
    figures.put(Figure.total("messages"), run.messages());
    figures.put(new Figure(Figure.Kind.MAXIMUM, "nodes"), (long) nodes);
    figures.putAll(run.witnesses());
    Map<String, Boolean> traits = new LinkedHashMap<>();
    TopologyGenerator sizes = trials.topologies();
    for (int low = 1, high = SIZE_CLASS_RATIO;
        low <= sizes.mostNodes;
        low = high + 1, high *= SIZE_CLASS_RATIO) {
      int from = Math.max(low, sizes.fewestNodes);
      int to = Math.min(high, sizes.mostNodes);
      if (from <= to) {
        traits.put((from == to ? "" : from + "To") + to + "Nodes", from <= nodes && nodes <= to);
      }
    }
    traits.put("oneStarter", run.starts() == 1);
    traits.put("severalStarters", run.starts() > 1);
    traits.put("lateStarts", lateStart);
    traits.put("partitions", cutApart || run.components() > 1);
    traits.put("lockstepSchedules", trial.schedule().isLockstep());
    traits.put("randomSchedules", trial.schedule().kind() == Schedule.Kind.RANDOM);
    traits.put("skewedSchedules", trial.schedule().kind() == Schedule.Kind.SKEWED);
    addFaults(trials.allowedFaults(), traits);
    if (timeout) {
      traits.put("timeouts", true);
    }
    traits.forEach(
        (name, present) -> figures.put(new Figure(Figure.Kind.COVERAGE, name), present ? 1L : 0L));
    return figures;
  }

  private void addFaults(Faults allowed, Map<String, Boolean> traits) {
    if (allowed.most(Fault.REORDERING) > 0) {
      traits.put("unorderedLinks", !trial.conditions().fifo());
    }
    for (Fault fault : Fault.COUNTED) {
      if (allowed.most(fault) > 0) {
        traits.put(fault.plural(), met(fault));
      }
    }
    if (allowed.most(Fault.CUT) > 0) {
      traits.put("heals", healed);
    }
    if (allowed.isLossyAtTimes()) {
      traits.put("lossyLinks", trial.conditions().lossy());
    }
    if (allowed.isEarlyAtTimes()) {
      traits.put("earlyTimeouts", trial.conditions().earlyTimeouts());
    }
    if (trial.algorithm().spec().quorum()) {
      traits.put("aLeaderAtTheEnd", !run.leaders().isEmpty());
    }
    Damage damage = trial.conditions().damage();
    if (allowed.most(Fault.PRIOR_DAMAGE) > 0) {
      traits.put("priorDamage", !damage.crashed().isEmpty() || !damage.downLinks().isEmpty());
    }
    if (allowed.hasFailedLeader()) {
      traits.put("failedLeaders", !damage.failed().isEmpty());
    }
  }
}
