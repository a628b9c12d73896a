package hustings.cli.compare;

import hustings.model.topology.Topology;
import java.util.Locale;
import java.util.Map;

/**
 * What one algorithm costs on one network. Figures are means for random ids, and else one run's.
 *
 * @param chosen the id order of that run, or those that the mean is over
 * @param tried how many runs it was chosen from, or is the mean of
 * @param everyOrder every order of the ids was among them
 * @param attempts the most coins that one node tossed
 */
record Cost(
    String algorithm,
    Topology topology,
    Case ids,
    String chosen,
    int tried,
    boolean everyOrder,
    double messages,
    double steps,
    double attempts,
    Map<String, Double> byKind) {

  /** Which ids a cost is for. Best and worst are by messages, and then by steps. */
  enum Case {
    BEST,
    RANDOM,
    WORST;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
