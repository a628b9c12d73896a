package hustings.model.network;

import hustings.model.InvalidInputException;

/** How many faults of each kind may still happen. None of them has to. */
public record Budget(int losses, int duplicates, int crashes, int recoveries, int changes) {
  public static final Budget NONE = new Budget(0, 0, 0, 0, 0);

  public Budget {
    if ((losses | duplicates | crashes | recoveries | changes) < 0) {
      throw new InvalidInputException("a fault budget cannot be negative");
    }
  }

  public boolean isSpent() {
    return losses == 0 && duplicates == 0 && !isStructural();
  }

  /** Whether nodes or links may still come and go. */
  public boolean isStructural() {
    return crashes > 0 || recoveries > 0 || changes > 0;
  }

  /** What is left after a fault. */
  Budget after(Event event) {
    if (event instanceof Event.Lose) {
      return new Budget(losses - 1, duplicates, crashes, recoveries, changes);
    } else if (event instanceof Event.Duplicate) {
      return new Budget(losses, duplicates - 1, crashes, recoveries, changes);
    } else if (event instanceof Event.Crash) {
      return new Budget(losses, duplicates, crashes - 1, recoveries, changes);
    } else if (event instanceof Event.Recover) {
      return new Budget(losses, duplicates, crashes, recoveries - 1, changes);
    }
    return new Budget(losses, duplicates, crashes, recoveries, changes - 1);
  }
}
