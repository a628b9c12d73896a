package hustings.verify.simulate;

import java.util.Locale;

/**
 * How long messages take. No message takes more than one step.
 *
 * @param seed fixes every choice of a run: delays, optional starts, early timers and faults
 */
public record Schedule(Kind kind, long seed) {
  public static final Schedule LOCKSTEP = new Schedule(Kind.LOCKSTEP, 1);

  /** The ways to time messages. */
  public enum Kind {
    /** Nodes start in step 0, and a step delivers what the one before it sent, in that order. */
    LOCKSTEP,
    /** Each message draws its own delay. */
    RANDOM,
    /** Each direction of each link has its own speed, over three orders of magnitude. */
    SKEWED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public static Schedule lockstep(long seed) {
    return new Schedule(Kind.LOCKSTEP, seed);
  }

  public static Schedule random(long seed) {
    return new Schedule(Kind.RANDOM, seed);
  }

  public static Schedule skewed(long seed) {
    return new Schedule(Kind.SKEWED, seed);
  }

  public boolean isLockstep() {
    return kind == Kind.LOCKSTEP;
  }
}
