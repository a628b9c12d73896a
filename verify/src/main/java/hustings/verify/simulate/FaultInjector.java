package hustings.verify.simulate;

import hustings.model.Fault;
import hustings.model.network.Actor;
import hustings.model.network.Budget;
import hustings.model.network.Crash;
import hustings.model.network.Event;
import hustings.model.network.Heal;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Recover;
import hustings.model.network.Rules;
import hustings.model.network.World;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Spends a fault budget at seeded moments, as far as the run gives it the chance. */
final class FaultInjector {
  private final World world;
  private final SplittableRandom random;
  private final long length;
  private final boolean mayChangeNetwork;
  private final SimulatedStorm storm;
  private final boolean lastCutsStay;
  private boolean done;

  /** Whether the next fault is the restart of a node that has just told others of a new state. */
  private boolean awaitsPromise;

  /** The node that did so in the last event, or -1. */
  private int promised = -1;

  private @Nullable Recover restart;
  private long nextOnMessage;
  private long nextOnNetwork;

  FaultInjector(World world, RunPlan plan, SimulatedStorm storm, SplittableRandom random) {
    this.world = world;
    this.storm = storm;
    this.random = random;
    length = storm.isOn() ? storm.length() : plan.length();
    mayChangeNetwork = plan.seeded().isStructural();
    nextOnMessage = messageMoment(0, 0);
    // One run in six begins with a fault, and about as many have none until the election is over.
    nextOnNetwork = (long) (length * Math.max(0, random.nextDouble(-0.25, 1.25)));
    lastCutsStay = plan.seeded().allows(Fault.CUT) && !plan.cutsHeal() && random.nextBoolean();
    planRestart(0);
  }

  /** What a node fails to store shows only if it restarts while its promise still matters. */
  private void planRestart(long events) {
    awaitsPromise = storm.isOn() && world.configuration().spec().quorum() && random.nextBoolean();
    nextOnNetwork = awaitsPromise ? events + storm.gap() : nextOnNetwork;
  }

  /** Takes note of what an event did. */
  void after(Outcome outcome) {
    Reaction reaction = outcome.reaction();
    boolean promises =
        awaitsPromise
            && outcome.event() instanceof Event.Deliver
            && reaction != null
            && !reaction.sends().isEmpty()
            && !reaction.after().state().equals(reaction.before().state());
    promised = promises && reaction != null ? reaction.after().node() : -1;
  }

  /** Whether two other nodes stand or lead in a node's term. */
  private boolean isContested(int voter) {
    int rivals = 0;
    for (int node = 0; node < world.configuration().nodes(); node++) {
      Actor actor = world.actor(node);
      boolean claims = actor.leads() || actor.state().candidate();
      rivals +=
          node != voter && claims && actor.state().term() == world.actor(voter).state().term()
              ? 1
              : 0;
    }
    return rivals > 1;
  }

  /** Whether the time for another change to the network has come, and there was none left. */
  boolean isDone() {
    return done;
  }

  @Nullable Event due(long events) {
    Budget budget = world.globals().budget();
    if (restart != null) {
      Event recover = restart;
      restart = null;
      nextOnNetwork = events + storm.gap();
      planRestart(events);
      return recover;
    }
    if (events >= nextOnMessage && world.inFlight() > 0 && onMessages(budget) > 0) {
      Event fault = pick(event -> !event.isStructural());
      nextOnMessage = messageMoment(events + 1, fault == null ? 0 : 1);
      if (fault != null) {
        return fault;
      }
    }
    if (events < nextOnNetwork) {
      return null;
    }
    // Punctual timers seldom make rivals, so they are not worth as long a wait.
    long patience = world.isEarly() ? length : length / 8;
    boolean waits =
        awaitsPromise
            && budget.allows(Fault.CRASH)
            && budget.allows(Fault.RECOVERY)
            && events < nextOnNetwork + 2 * patience;
    if (waits && promised >= 0 && (events >= nextOnNetwork + patience || isContested(promised))) {
      restart = new Recover(promised);
      return new Crash(promised);
    }
    return waits ? null : onNetwork(events);
  }

  /** A crash, recovery, change, cut or heal, now. Half of them follow hard on the one before. */
  @Nullable Event onNetwork(long events) {
    Budget budget = world.globals().budget();
    boolean mayHeal =
        !world.globals().cuts().isEmpty() && (!lastCutsStay || budget.allows(Fault.CUT));
    done = !mayChangeNetwork || !(budget.isStructural() || mayHeal);
    if (done) {
      return null;
    }
    nextOnNetwork = events + (storm.isOn() ? storm.gap() : gap());
    planRestart(events);
    Event fault = pick(event -> event.isStructural() && (mayHeal || !(event instanceof Heal)));
    done = fault == null;
    return fault;
  }

  private long gap() {
    double share = random.nextDouble();
    return (long) (random.nextBoolean() ? length * share : StrictMath.pow(length + 1.0, share));
  }

  /** The earliest of as many uniform moments, in the rest of the run, as there are faults left. */
  private long messageMoment(long from, int aboutToBeSpent) {
    long left = Math.max(1, onMessages(world.globals().budget()) - aboutToBeSpent);
    double share = 1 - StrictMath.pow(random.nextDouble(), 1.0 / left);
    return from + (long) (share * (from < length ? length - from : length));
  }

  private static long onMessages(Budget budget) {
    return Fault.COUNTED.stream().filter(kind -> !kind.isStructural()).mapToLong(budget::get).sum();
  }

  /** Draws the kind first, so that a kind with few instances is as likely as any other. */
  private @Nullable Event pick(Predicate<Event> wanted) {
    int live = 0;
    for (int node = 0; node < world.configuration().nodes(); node++) {
      live += world.actor(node).isLive() ? 1 : 0;
    }
    Map<Class<?>, List<Event>> byKind = new LinkedHashMap<>();
    for (Event fault : Rules.faults(world)) {
      boolean removesNode = fault.victim() >= 0;
      if (wanted.test(fault) && (live > 1 || !removesNode)) {
        byKind.computeIfAbsent(fault.getClass(), kind -> new ArrayList<>()).add(fault);
      }
    }
    if (byKind.isEmpty()) {
      return null;
    }
    List<Event> faults = List.copyOf(byKind.values()).get(random.nextInt(byKind.size()));
    return faults.get(random.nextInt(faults.size()));
  }
}
