package hustings.verify.prove;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What is known of one node's path in a quiescent execution.
 *
 * @param given the facts learnt from neighbours, ascending
 * @param derived the facts that follow from some of those, ascending
 */
record Premise(Course course, List<Integer> given, List<Integer> derived) {
  static Premise of(Course course) {
    return new Premise(course, List.of(), List.of());
  }

  Premise withGiven(int fact) {
    return new Premise(course, merged(given, List.of(fact)), derived);
  }

  Premise withDerived(List<Integer> facts) {
    return new Premise(course, given, merged(derived, facts));
  }

  private static List<Integer> merged(List<Integer> some, List<Integer> more) {
    List<Integer> all = new ArrayList<>(some.size() + more.size());
    all.addAll(some);
    all.addAll(more);
    Collections.sort(all);
    return all;
  }
}
