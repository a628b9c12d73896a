package hustings.verify.explore;

import hustings.model.network.Configuration;

/**
 * One way for the coins to play the {@link SettlingGame}: a favourite always draws its lowest
 * outcome, and so its shortest wait, and the other nodes their highest. If that wins, lucky coins
 * do, and the other outcomes need no search. Once a majority follows a leader every outcome is
 * tried, since it must stay under them all.
 */
record LuckyCoins(Configuration configuration, int favourite) {
  /** Whether the coins choose in this state. */
  boolean play(ActorCell[] actors) {
    for (ActorCell leader : actors) {
      if (leader.hasLeader && leader.leader == leader.value.self().id()) {
        int lead = 0;
        for (int node = 0; node < actors.length; node++) {
          lead +=
              !configuration.votes(node)
                  ? 0
                  : actors[node].hasLeader && actors[node].leader == leader.leader ? 1 : -1;
        }
        if (lead > 0) {
          return false;
        }
      }
    }
    return true;
  }

  boolean choose(int node, HandlerResult first, HandlerResult outcome) {
    return node == favourite ? outcome == first : outcome.other == null;
  }
}
