package hustings.verify.mpi;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.NodeState;
import hustings.model.network.CutOffException;
import hustings.model.network.Opaque;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.mpi.RankHistory.Poll;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A rank, and the messages that have reached it and are not yet received.
 *
 * @param history null until it starts
 * @param unread by source, and from each in the order sent. MPI keeps no order between sources
 * @param probed the one that a probe last saw, which a receive must then prefer
 */
record RankState(
    @Nullable RankHistory history, List<MpiMessage> unread, @Nullable MpiMessage probed)
    implements NodeState, Wire.Custom, Opaque {
  static final RankState FRESH = new RankState(null, List.of(), null);

  private static final int MOST_UNREAD = 10_000;

  /** A message that the rank may be given, once so many polls have failed. */
  record Match(MpiMessage message, int after) {}

  RankState with(MpiMessage message) {
    boolean ended = history != null && history.hasEnded();
    if (ended
        && unread.stream()
            .anyMatch(
                old -> old.source() == message.source() && old.context() == message.context())) {
      return this;
    } else if (unread.size() == MOST_UNREAD) {
      throw new CutOffException(
          "rank " + message.to() + " keeps being sent messages that it does not receive");
    }
    List<MpiMessage> more = new ArrayList<>(unread);
    more.add(message);
    more.sort(Comparator.comparingInt(MpiMessage::source));
    return new RankState(history, List.copyOf(more), probed);
  }

  /** After it has been given a message, which it has received or only probed. */
  RankState after(MpiMessage message, RankHistory next) {
    if (next.has("peeked")) {
      return new RankState(next, unread, message);
    }
    List<MpiMessage> rest = new ArrayList<>(unread);
    rest.remove(message);
    return new RankState(next, List.copyOf(rest), message.equals(probed) ? null : probed);
  }

  RankState at(RankHistory next) {
    return new RankState(next, unread, probed);
  }

  /**
   * Messages do not overtake, so from each source only the first that is wanted can match. The rank
   * gives it to its first receive that fits.
   */
  List<Match> matches(List<Poll> polls) {
    Map<MpiMessage, Match> matches = new LinkedHashMap<>();
    for (Poll poll : polls) {
      BitSet sources = new BitSet();
      for (MpiMessage message : unread) {
        if (!sources.get(message.source())
            && poll.wanted().stream().anyMatch(selector -> selector.takes(message))) {
          sources.set(message.source());
          matches.putIfAbsent(message, new Match(message, poll.after()));
        }
      }
    }
    return List.copyOf(matches.values());
  }

  @Override
  public OptionalLong leader() {
    return history == null ? OptionalLong.empty() : history.leader();
  }

  @Override
  public JsonNode toJson() {
    ObjectNode json = Json.object();
    if (history != null) {
      String failure = history.failure();
      json.put("now", failure != null ? failure : history.hasEnded() ? "ended" : history.call());
      history.path().stream()
          .flatMap(step -> step.lines.stream())
          .reduce((earlier, later) -> later)
          .ifPresent(line -> json.put("printed", line));
    }
    return unread.isEmpty()
        ? json
        : json.put("unread", unread.stream().map(MpiMessage::toString).collect(joining(", ")));
  }

  @Override
  public String toString() {
    return toJson().toString();
  }
}
