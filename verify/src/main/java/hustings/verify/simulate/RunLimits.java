package hustings.verify.simulate;

import hustings.model.network.Configuration;
import hustings.model.network.MessageCounter;
import hustings.model.network.Outcome;
import hustings.model.network.Quorum;
import hustings.model.network.Reaction;
import hustings.model.network.World;
import hustings.verify.Heap;
import hustings.verify.Limits;
import hustings.verify.Progress;
import hustings.verify.Reason;
import hustings.verify.trace.Trace;
import org.jspecify.annotations.Nullable;

/** Ends a run that would not end by itself: at a loop, far past its bound, or at a limit. */
final class RunLimits {
  private static final int EVENTS_BETWEEN_CLOCK_READINGS = 256;

  private static final int EVENTS_BETWEEN_HEAP_READINGS = 1 << 20;

  /** A run past its bound goes on for this many doublings, in which a loop may show itself. */
  private static final int DOUBLINGS_PAST_BOUND = 2;

  /** Far more than split votes explain. */
  private static final int MOST_TERMS_IN_THE_CALM = 200;

  private final World world;
  private final MessageCounter counter;
  private final Limits limits;
  private final long maxEvents;
  private final boolean patient;
  private final long span;
  private long faults;
  private long highestTerm;
  private int termsInTheCalm;
  private long checkpoint;
  private int checkpointsPastBound;
  private @Nullable LoopDetector watch;
  private long loopStart = Trace.NO_LOOP;
  private @Nullable Reason reason;

  RunLimits(World world, MessageCounter counter, Limits limits, long maxEvents, boolean patient) {
    this.patient = patient;
    this.world = world;
    this.counter = counter;
    this.limits = limits;
    this.maxEvents = maxEvents;
    span = span(world.configuration());
    checkpoint = 8 * span;
  }

  /** The size of a network: about as many events as one flood of it takes. */
  static long span(Configuration configuration) {
    return (long) configuration.nodes() + configuration.topology().ends();
  }

  /** Whether the run, which is not over, should stop after this event. */
  boolean shouldStop(Outcome outcome, long events, Scheduler scheduler) {
    boolean calm = !scheduler.isStormy();
    faults += outcome.event().isStructural() ? 1 : 0;
    if (calm && watch != null && watch.closesLoop(outcome)) {
      loopStart = watch.markedAt();
      return true;
    }
    if (events == checkpoint) {
      checkpoint *= 2;
      watch = calm ? new LoopDetector(world, events) : null;
      if (counter.violation(false) != null && checkpointsPastBound++ == DOUBLINGS_PAST_BOUND) {
        return true;
      } else if (!patient && events > plausibleEvents()) {
        reason =
            Reason.of(
                "the run had not ended after "
                    + events
                    + " events, and no loop showed that it never would");
      }
    }
    if (events % EVENTS_BETWEEN_CLOCK_READINGS == 0) {
      limits.progress().report("events", events, Progress.UNKNOWN);
      if (limits.isOutOfTime()) {
        reason = Reason.OUT_OF_TIME;
      } else if (events % EVENTS_BETWEEN_HEAP_READINGS == 0 && Heap.isNearlyFull()) {
        reason = Reason.OUT_OF_MEMORY;
      }
    }
    if (!patient && calm && beginsTerm(outcome) && ++termsInTheCalm > MOST_TERMS_IN_THE_CALM) {
      reason =
          Reason.of(
              "no majority kept to one leader in "
                  + MOST_TERMS_IN_THE_CALM
                  + " terms of the calm; a run cannot tell a livelock from bad luck, but check can");
    }
    if (!patient
        && calm
        && scheduler.clock().quietMoments() > 2L * SimulatedClock.MOST_QUIET_MOMENTS + 8 * span) {
      reason =
          Reason.of(
              "the opinions had long stopped changing without being right, but no loop showed that they stay so");
    }
    if (events > maxEvents) {
      reason = Reason.of("the run had not ended at its limit of " + maxEvents + " events");
    }
    if (world.inFlight() > longestQueue()) {
      watchQueues(outcome, longestQueue());
    }
    return reason != null;
  }

  /**
   * Whether a node has gone to a new highest term, among those that can reach one with a quorum.
   */
  private boolean beginsTerm(Outcome outcome) {
    Reaction reaction = outcome.reaction();
    if (reaction == null || !world.configuration().properties().judgesTerms()) {
      return false;
    }
    long term = reaction.after().state().term();
    if (term <= highestTerm || new Quorum(world).leftOut().contains(reaction.after().node())) {
      return false;
    }
    highestTerm = term;
    return true;
  }

  /** Far more than an election takes that floods the network once for each node and fault. */
  private double plausibleEvents() {
    long bound = counter.limit();
    double floods = 4.0 * world.configuration().nodes() * (1 + faults);
    return 100_000 + floods * span + (bound == Long.MAX_VALUE ? 0 : 8.0 * bound);
  }

  private long longestQueue() {
    return 2_000 + 4 * span * (1 + faults);
  }

  private void watchQueues(Outcome outcome, long longest) {
    Configuration configuration = world.configuration();
    for (Outcome.Posted posted : outcome.posted()) {
      if (world.channel(posted.node(), posted.port()).size() > longest) {
        int sender = configuration.topology().neighbour(posted.node(), posted.port());
        reason =
            Reason.of(
                "the link from "
                    + configuration.describe(sender)
                    + " to "
                    + configuration.describe(posted.node())
                    + " keeps growing: it holds more than "
                    + longest
                    + " messages");
      }
    }
  }

  /** The event from which the run repeats, or {@link Trace#NO_LOOP}. */
  long loopStart() {
    return loopStart;
  }

  /** Why the run was cut off, if it was. */
  @Nullable Reason reason() {
    return reason;
  }
}
