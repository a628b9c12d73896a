package hustings.verify.mpi;

import static java.util.stream.Collectors.joining;

import hustings.model.InvalidInputException;
import hustings.model.Winner;
import hustings.model.network.Property;
import hustings.model.network.Violation;
import hustings.verify.mpi.RankHistory.Launch;
import hustings.verify.mpi.RankHistory.Stop;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges an MPI job in which no rank can go on. */
final class JobEnding {
  static final String NOBODY_NAMED = "the job has ended, and no rank has named a leader";

  static final String DEADLOCK = "deadlock: ";

  private static final int RANKS_TOLD = 8;

  private final Winner winner;

  /** The leaders of the jobs that have ended well, by their first rank's launch. */
  private final Map<Launch, Set<Long>> elected = new ConcurrentHashMap<>();

  /** A rank that has started. */
  private record Rank(int index, RankHistory history, List<MpiMessage> unread) {
    boolean names() {
      return !history.named.isEmpty();
    }
  }

  JobEnding(Winner winner) {
    this.winner = winner;
  }

  Set<Long> elected(int size, long seed) {
    return new TreeSet<>(elected.getOrDefault(new Launch(0, size, seed), Set.of()));
  }

  @Nullable Violation judge(List<RankState> states) {
    List<Rank> ranks = new ArrayList<>();
    for (RankState state : states) {
      RankHistory history = state.history();
      if (history != null) {
        ranks.add(new Rank(history.launch.rank(), history, state.unread()));
      }
    }
    List<Rank> naming = ranks.stream().filter(Rank::names).toList();
    boolean aborted = false;
    for (Rank rank : ranks) {
      String failure = rank.history.failure();
      // Some programs abort to stop the others once there is a leader.
      if (rank.history.stop == Stop.ABORT
          && (rank.names() || (rank.history.why.equals("0") && !naming.isEmpty()))) {
        aborted = true;
      } else if (failure != null) {
        return violation(Property.EXCEPTION, rank, failure + waiting(ranks, "; then "));
      } else if (rank.history.named.size() > 1) {
        List<Long> named = rank.history.named;
        return violation(
            Property.STABILITY,
            rank,
            "changed its leader from " + named.get(0) + " to " + named.get(1));
      }
    }
    Violation wrong = aborted ? null : unfinished(ranks, naming);
    return wrong != null ? wrong : invalid(ranks, naming);
  }

  private static @Nullable Violation unfinished(List<Rank> ranks, List<Rank> naming) {
    List<Integer> stuck =
        ranks.stream().filter(r -> !r.history.hasEnded()).map(Rank::index).toList();
    if (!stuck.isEmpty()) {
      List<Rank> ended = ranks.stream().filter(rank -> rank.history.hasEnded()).toList();
      String others =
          ended.isEmpty()
              ? ""
              : "; " + list(ended) + (ended.size() > 1 ? " have" : " has") + " ended";
      return new Violation(Property.COMPLETION, waiting(ranks, DEADLOCK) + others, stuck);
    }
    for (Rank rank : ranks) {
      for (MpiMessage message : rank.unread) {
        if (message.isCollective()) {
          return violation(
              Property.COMPLETION,
              rank,
              "ends without joining the " + message.call() + " of rank " + message.source());
        }
      }
    }
    if (naming.isEmpty()) {
      return new Violation(Property.COMPLETION, NOBODY_NAMED, List.of());
    }
    Rank silent = wronglySilent(ranks, naming);
    return silent == null
        ? null
        : violation(
            Property.COMPLETION,
            silent,
            "ends without naming a leader%s, while %s name %d"
                .formatted(unread(silent), list(naming), leader(naming)));
  }

  /**
   * One rank may speak for the job, or the winner and rank 0. Otherwise all must, but for the
   * winner, which often says so in other words, and a rank that only coordinates.
   */
  private static @Nullable Rank wronglySilent(List<Rank> ranks, List<Rank> naming) {
    long leader = leader(naming);
    boolean isRank = leader < ranks.size();
    List<Rank> silent = ranks.stream().filter(r -> !r.names() && r.index != leader).toList();
    if (naming.size() == 1
        || (naming.size() == 2
            && naming.get(0).index == 0
            && (naming.get(1).index == leader || !isRank)
            && silent.stream().allMatch(rank -> rank.unread.isEmpty()))) {
      return null;
    }
    boolean excusedOne = false;
    for (Rank rank : silent) {
      if ((rank.index > 0 || !rank.unread.isEmpty()) && !playsDead(rank, leader)) {
        boolean spoke =
            rank.history.path().stream().skip(1).anyMatch(step -> !step.lines.isEmpty());
        if (excusedOne || !spoke || (isRank && !rank.unread.isEmpty())) {
          return rank;
        }
        excusedOne = true;
      }
    }
    return null;
  }

  /** A rank that stands for a failed one takes no part, and says so or would otherwise have won. */
  private static boolean playsDead(Rank rank, long leader) {
    List<RankHistory> path = rank.history.path();
    return !rank.history.hasSent()
        && (rank.index > leader || path.stream().anyMatch(step -> !step.lines.isEmpty()))
        && path.stream()
            .allMatch(step -> step.hasEnded() || step.has("sleep") || step.isInCollective());
  }

  private @Nullable Violation invalid(List<Rank> ranks, List<Rank> naming) {
    long leader = leader(naming);
    long last = naming.get(0).history.launch.size() - 1L;
    for (Rank rank : naming) {
      if (rank.history.named.get(0) < 0) {
        return violation(Property.VALIDITY, rank, "names the leader " + rank.history.named.get(0));
      }
    }
    String objection = null;
    if (leader > last && ranks.stream().allMatch(rank -> rank.history.largest < leader)) {
      objection = "which is no rank, and larger than any other number that was sent or printed";
    } else if (leader > last + 1 && !tied(ranks, leader).isEmpty()) {
      objection = "which is the id of " + list(tied(ranks, leader)) + " alike";
    } else if (winner != Winner.ANY && leader > last) {
      throw new InvalidInputException(
          "--winner compares ranks, and this program has ids of its own: it elects " + leader);
    } else if (winner != Winner.ANY && leader != (winner == Winner.MIN ? 0 : last)) {
      objection = "but " + winner.phrase() + " is " + (winner == Winner.MIN ? 0 : last);
    }
    if (objection != null) {
      return violation(
          Property.VALIDITY, naming.get(0), "names the leader " + leader + ", " + objection);
    }
    elected
        .computeIfAbsent(ranks.get(0).history.launch, unused -> ConcurrentHashMap.newKeySet())
        .add(leader);
    return null;
  }

  /** Several ranks that began by sending the same message, with the leader's number in it. */
  private static List<Rank> tied(List<Rank> ranks, long leader) {
    Pattern number = Pattern.compile("(?<![\\d.-])" + leader + "(?![\\d.])");
    Map<String, List<Rank>> byData = new TreeMap<>();
    for (Rank rank : ranks) {
      MpiMessage first = rank.history.opening();
      if (first != null && number.matcher(first.shown().toString()).find()) {
        byData.computeIfAbsent(first.data(), data -> new ArrayList<>()).add(rank);
      }
    }
    return byData.values().stream().filter(same -> same.size() > 1).findFirst().orElse(List.of());
  }

  private static long leader(List<Rank> naming) {
    return naming.get(0).history.named.get(0);
  }

  private static String waiting(List<Rank> ranks, String before) {
    List<String> waits =
        ranks.stream()
            .filter(rank -> !rank.history.hasEnded())
            .map(r -> "rank " + r.index + " waits in " + r.history.call() + unread(r))
            .toList();
    String more = waits.size() > RANKS_TOLD ? "; and " + (waits.size() - RANKS_TOLD) + " more" : "";
    return waits.isEmpty()
        ? ""
        : waits.stream().limit(RANKS_TOLD).collect(joining("; ", before, more));
  }

  private static String unread(Rank rank) {
    return rank.unread.isEmpty()
        ? ""
        : rank.unread.stream()
            .limit(3)
            .map(MpiMessage::toString)
            .collect(joining(" and ", ", with ", " unread"));
  }

  private static String list(List<Rank> ranks) {
    return ranks.stream()
        .map(rank -> String.valueOf(rank.index))
        .collect(joining(", ", ranks.size() > 1 ? "ranks " : "rank ", ""));
  }

  private static Violation violation(Property property, Rank rank, String what) {
    return new Violation(property, "rank " + rank.index + " " + what, List.of(rank.index));
  }
}
