package hustings.verify.jpf;

import hustings.verify.jpf.driver.Fingerprints;

/** The states and transitions that one engine has covered, for comparison with another's. */
final class Graph {
  private long states;
  private long transitions;
  private long stateSum;
  private long transitionSum;

  void addState(long fingerprint) {
    states++;
    // Mixed first, because the fingerprints of global states are themselves sums.
    stateSum += Fingerprints.mix(fingerprint);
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

  /**
   * Demands that this graph, which is JPF's, has the same members as another. Their order does not
   * matter, but one that is missing, extra, different or repeated does.
   */
  void requireSameAs(Graph expected, String source) throws JpfException {
    boolean sameCounts = states == expected.states && transitions == expected.transitions;
    if (!sameCounts || stateSum != expected.stateSum || transitionSum != expected.transitionSum) {
      throw new JpfException(
          "JPF reported no error, but covered "
              + counts()
              + ", and "
              + source
              + (sameCounts ? " found different ones" : " found " + expected.counts())
              + ". A handler may use something that JPF runs differently or stops at in silence");
    }
  }

  private String counts() {
    return states + " states and " + transitions + " transitions";
  }
}
