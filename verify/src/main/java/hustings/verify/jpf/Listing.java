package hustings.verify.jpf;

import hustings.model.network.Configuration;
import hustings.model.network.Site;
import hustings.model.network.Snapshot;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.explore.Explorer;
import hustings.verify.jpf.driver.Fingerprints;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * What the explorer finds without reduction.
 *
 * @param graph what JPF must cover; empty unless the result is {@code holds}
 * @param searched the configuration with the grid of moments that gave the graph
 */
record Listing(Result result, Graph graph, Configuration searched) {
  static Listing of(Configuration configuration, Limits limits) {
    Recorder recorder = new Recorder(configuration);
    Result result = new Explorer().list(configuration, limits, recorder);
    return new Listing(result, recorder.graph, recorder.searched);
  }

  private static final class Recorder implements Explorer.Listener {
    private final Graph graph = new Graph();
    private final Map<Object, Long> known = new HashMap<>();
    private long[] states = new long[1024];
    private Configuration searched;

    Recorder(Configuration given) {
      searched = given;
    }

    @Override
    public void searched(Configuration configuration) {
      searched = configuration;
    }

    @Override
    public void state(int index, Snapshot snapshot) {
      long print = known.computeIfAbsent(snapshot.globals(), Fingerprints::of);
      for (Site site : snapshot.sites()) {
        print += known.computeIfAbsent(site, unused -> fingerprint(site));
      }
      if (index >= states.length) {
        states = Arrays.copyOf(states, 2 * index);
      }
      states[index] = print;
      graph.addState(print);
    }

    @Override
    public void transition(int from, int to) {
      graph.addTransition(Fingerprints.pair(states[from], states[to]));
    }

    private static long fingerprint(Site site) {
      long print = Fingerprints.of(site.actor());
      for (int port = 0; port < site.channels().size(); port++) {
        print += Fingerprints.ofChannel(site.actor().node(), port, site.channels().get(port));
      }
      return print;
    }
  }
}
