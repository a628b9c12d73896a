package hustings.verify.protocol;

import java.util.ArrayList;
import java.util.List;

/** Gives one handler call the outcomes of the reference's coins, and notes which it asks for. */
public final class Tosses {
  private final List<Long> fell;
  private final List<Integer> asked = new ArrayList<>();

  public Tosses(List<Long> fell) {
    this.fell = fell;
  }

  /** A coin that the reference did not toss gets each outcome in turn, so that the call can end. */
  public int toss(int outcomes) {
    if (outcomes == 1) {
      return 0;
    }
    int index = asked.size();
    asked.add(outcomes);
    return (int) ((index < fell.size() ? fell.get(index) : index) % outcomes);
  }

  /** How many outcomes each coin so far had. */
  public List<Integer> asked() {
    return asked;
  }
}
