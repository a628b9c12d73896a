package hustings.verify.jpf;

import hustings.model.network.Contents;

/** The states and transitions that one engine has covered, for comparison with another's. */
final class Graph {
  private long states;
  private long transitions;
  private long stateSum;
  private long transitionSum;

  void addState(long fingerprint) {
    states++;
    // Mixed first, because the fingerprints of global states are themselves sums.
    stateSum += Contents.mix(fingerprint);
  }

  void addTransition(long fingerprint) {
    transitions++;
    transitionSum += fingerprint;
  }

  long states() {
    return states;
  }

  long transitions() {
    return transitions;
  }

  /** Order does not matter, but a member that is missing, extra, different or repeated does. */
  boolean hasSameMembersAs(Graph other) {
    return states == other.states
        && transitions == other.transitions
        && stateSum == other.stateSum
        && transitionSum == other.transitionSum;
  }

  String counts() {
    return states + " states and " + transitions + " transitions";
  }
}
