package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.verify.Scopes;
import hustings.verify.scope.Sweep;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What may go wrong in a trial. Each trial draws some of it, and some draw none. */
public final class Faults {

  /** More in one run would take memory and time without end. */
  private static final int MOST_OF_A_KIND = 100_000;

  private final Map<Fault, Integer> most = new EnumMap<>(Fault.class);
  private final Set<Fault> asked = EnumSet.noneOf(Fault.class);
  private boolean failedLeader;
  private @Nullable PriorDamage beforehand;
  private Conditions base = Conditions.DEFAULT;

  private Faults() {}

  /** Reliable FIFO links, and nothing wrong. */
  public static Faults none() {
    return new Faults();
  }

  /** All that an algorithm claims to survive, and a failed leader if it knows of one. */
  public static Faults survivedBy(Spec spec) {
    Faults faults = new Faults();
    spec.survives().forEach(fault -> faults.most.put(fault, fault == Fault.CHANGE ? 4 : 2));
    faults.failedLeader = spec.knows(Knowledge.FAILED_LEADER);
    return faults;
  }

  /**
   * Up to so many faults of a kind in each trial; 0 rules it out. A campaign makes sure that they
   * happen. For reordering and prior damage, any count above 0 means yes.
   */
  public Faults upTo(int count, Fault fault) {
    if (count < 0 || count > MOST_OF_A_KIND) {
      throw new InvalidInputException("a fault budget must be from 0 to " + MOST_OF_A_KIND);
    }
    Faults copy = copy();
    copy.most.put(fault, count);
    copy.asked.add(fault);
    return copy;
  }

  /**
   * Every trial begins with this damage, in place of any that the algorithm claims to survive.
   *
   * @param anywhere further damage of these kinds, each at a random node or link
   */
  public Faults beforehand(Damage fixed, Set<Sweep.Each> anywhere) {
    Faults copy = copy();
    copy.beforehand = new PriorDamage(fixed, Set.copyOf(anywhere));
    return copy;
  }

  @Nullable PriorDamage beforehand() {
    return beforehand;
  }

  /** Until the calm, any timer may fire at any time. */
  public Faults earlyTimeouts() {
    return under(base.withEarlyTimeouts());
  }

  /** A message takes up to so long. */
  public Faults delay(long longest) {
    return under(base.with(base.timing().withDelay(longest)));
  }

  /** A timer runs up to so many percent fast or slow. */
  public Faults drift(int percent) {
    return under(base.with(base.timing().withDrift(percent)));
  }

  /** Takes the timing, the properties and the parameters from these conditions. */
  public Faults under(Conditions given) {
    Faults copy = copy();
    copy.base = Conditions.DEFAULT.with(given.timing()).with(given.selection());
    return copy;
  }

  Conditions base() {
    return base;
  }

  private Faults copy() {
    Faults copy = new Faults();
    copy.most.putAll(most);
    copy.asked.addAll(asked);
    copy.failedLeader = failedLeader;
    copy.base = base;
    copy.beforehand = beforehand;
    return copy;
  }

  int most(Fault fault) {
    return most.getOrDefault(fault, 0);
  }

  /** Whether the user asked for a kind, as opposed to the algorithm's declaring it. */
  boolean isAsked(Fault fault) {
    return asked.contains(fault) && most(fault) > 0;
  }

  /** The counted kinds that a campaign must see happen. */
  List<Fault> insisted() {
    return Fault.COUNTED.stream().filter(this::isAsked).toList();
  }

  boolean hasFailedLeader() {
    return failedLeader;
  }

  List<String> describe(Algorithm<?, ?> algorithm) {
    Budget budget = Budget.of(this::most);
    List<String> parts =
        new ArrayList<>(
            Scopes.faults(algorithm, base.withFifo(most(Fault.REORDERING) == 0).with(budget)));
    if (most(Fault.REORDERING) > 0 && !isAsked(Fault.REORDERING)) {
      parts.set(0, "fifo or unordered links");
    }
    if (beforehand != null) {
      parts.addAll(beforehand.describe());
      return parts;
    }
    if (most(Fault.PRIOR_DAMAGE) > 0) {
      parts.add("at times a link down or a node crashed beforehand");
    }
    if (failedLeader) {
      parts.add("at times a failed leader");
    }
    return parts;
  }
}
