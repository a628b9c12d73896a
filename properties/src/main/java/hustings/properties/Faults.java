package hustings.properties;

import hustings.model.Algorithm;
import hustings.model.Fault;
import hustings.model.InvalidInputException;
import hustings.model.Knowledge;
import hustings.model.Spec;
import hustings.model.network.Budget;
import hustings.model.network.Conditions;
import hustings.model.network.Damage;
import hustings.model.network.Links;
import hustings.verify.Scopes;
import hustings.verify.scope.QuorumPlanner;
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

  /** Of each kind, for a storm that spans many elections. */
  private static final int MANY = 12;

  private final Map<Fault, Integer> most = new EnumMap<>(Fault.class);
  private final Set<Fault> asked = EnumSet.noneOf(Fault.class);
  private boolean failedLeader;
  private boolean quorum;
  private boolean lossyAtTimes;
  private boolean earlyAtTimes;

  /** The algorithm makes no promise about a cut that lasts. */
  private boolean needsHealing;

  private @Nullable PriorDamage beforehand;
  private Conditions base = Conditions.DEFAULT;

  private Faults() {}

  /** Reliable FIFO links, and nothing wrong. */
  public static Faults none() {
    return new Faults();
  }

  /**
   * All that an algorithm claims to survive, and a failed leader if it knows of one. An election
   * that counts on a quorum gets more of each, and all that its default check has.
   */
  public static Faults survivedBy(Spec spec) {
    Faults faults = new Faults();
    spec.survives().forEach(fault -> faults.most.put(fault, fault == Fault.CHANGE ? 4 : 2));
    faults.failedLeader = spec.knows(Knowledge.FAILED_LEADER);
    if (spec.quorum()) {
      faults.addStorm(spec);
    }
    return faults;
  }

  private void addStorm(Spec spec) {
    Conditions usual = QuorumPlanner.usual(spec);
    quorum = true;
    lossyAtTimes = usual.lossy();
    earlyAtTimes = usual.earlyTimeouts();
    base = base.with(usual.timing().withEarly(false));
    // A cut that heals is no more than a run of losses.
    needsHealing = !spec.survives(Fault.CUT) && (usual.lossy() || spec.survives(Fault.LOSS));
    for (Fault kind : Fault.COUNTED) {
      if (spec.survives(kind)
          || usual.budget().allows(kind)
          || kind == Fault.CRASH
          || (kind == Fault.CUT && needsHealing)) {
        most.put(kind, MANY);
      }
    }
  }

  /** Every trial has links of this kind. */
  public Faults links(Links links) {
    Faults copy = upTo(links == Links.UNORDERED ? 1 : 0, Fault.REORDERING);
    copy.lossyAtTimes = false;
    copy.base = base.with(links == Links.LOSSY ? links : Links.FIFO);
    return copy;
  }

  /** No timer fires early. */
  public Faults punctualTimeouts() {
    Faults copy = under(base.with(base.timing().withEarly(false)));
    copy.earlyAtTimes = false;
    return copy;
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
    copy.base = base.with(given.timing()).with(given.selection());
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
    copy.quorum = quorum;
    copy.lossyAtTimes = lossyAtTimes;
    copy.earlyAtTimes = earlyAtTimes;
    copy.needsHealing = needsHealing;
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
    return Fault.COUNTED.stream()
        .filter(kind -> isAsked(kind) && (kind.isStructural() || !base.lossy()))
        .toList();
  }

  boolean isForQuorum() {
    return quorum;
  }

  boolean isLossyAtTimes() {
    return lossyAtTimes && !isAsked(Fault.REORDERING);
  }

  boolean isEarlyAtTimes() {
    return earlyAtTimes && !base.earlyTimeouts();
  }

  /** Whether every cut heals. Those that the user asks for may last, as in a check. */
  boolean cutsHeal() {
    return needsHealing && !asked.contains(Fault.CUT);
  }

  /** The conditions with links of some order and a budget. Lossy links need none for messages. */
  Conditions with(boolean unordered, Budget budget) {
    return base.lossy() ? lossy(budget) : base.withFifo(!unordered).with(budget);
  }

  Conditions lossy(Budget budget) {
    return base.with(Links.LOSSY).with(budget.with(Fault.LOSS, 0).with(Fault.DUPLICATE, 0));
  }

  boolean hasFailedLeader() {
    return failedLeader;
  }

  List<String> describe(Algorithm<?, ?> algorithm) {
    Budget budget = Budget.of(this::most);
    List<String> parts =
        new ArrayList<>(Scopes.faults(algorithm, with(most(Fault.REORDERING) > 0, budget)));
    if (most(Fault.REORDERING) > 0 && !isAsked(Fault.REORDERING)) {
      parts.set(0, "fifo or unordered links");
    }
    if (isLossyAtTimes()) {
      parts.set(0, parts.get(0) + ", or at times lossy ones until the calm");
    }
    if (isEarlyAtTimes()) {
      parts.add("at times early timeouts");
    }
    if (cutsHeal()) {
      parts.add("every cut heals");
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
