package hustings.verify.mpi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.mpi.MpiMessage.Selector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A rank's process after some answers: what it did on the last, and where that left it. There is
 * one object for each, so equality is identity.
 */
final class RankHistory {
  static final int SEGMENTATION_FAULT = 11;

  private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");
  private static final int LONGEST_LINE = 2000;
  private static final int LINES_SHOWN = 3;

  /** A process. The seed decides its clock, its process id and its unseeded random numbers. */
  record Launch(int rank, int size, long seed) {
    JsonNode line() {
      return Json.array().add(rank).add(size).add(seed);
    }
  }

  /** The kinds of item with which a rank fails. */
  enum Stop {
    ERROR,
    /** It names a rank beyond the last. */
    MISADDRESSED,
    /** It looks beyond the end of a table. */
    OUTGROWN,
    ABORT,
    UNSUPPORTED
  }

  /** A poll, among several that fail in a row, and how many come before it. */
  record Poll(List<Selector> wanted, int after) {}

  final Launch launch;
  final @Nullable RankHistory parent;
  final JsonNode answer;
  final int depth;
  final int serial;
  final Map<JsonNode, RankHistory> next = new ConcurrentHashMap<>(2);
  final List<MpiMessage> sends = new ArrayList<>();
  final List<Poll> polled = new ArrayList<>();

  /** All that it did but print, and the leaders that it named. */
  final ArrayNode behaviour = Json.array();

  /** The leaders that it has named so far, but for repeats. */
  final List<Long> named = new ArrayList<>();

  /** The last lines that it printed on this answer. */
  final List<String> lines = new ArrayList<>();

  /** Its items that hold one number, such as {@code sleep} and {@code end}. */
  private final Map<String, Long> flags = new HashMap<>();

  private final String unfinishedLine;
  final boolean finalized;

  /** It has gone on after a poll that failed, so sleeping may matter to it. */
  final boolean pollsInVain;

  /** The largest number that it has sent, or printed other than as a leader. */
  long largest;

  JsonNode wait = MissingNode.getInstance();
  @Nullable Stop stop;
  String why = "";
  String at = "";

  /** Its answers have repeated, and it was followed round them: for good, or in vain. */
  volatile boolean loops;

  boolean leavesLoop;

  RankHistory(
      Launch launch,
      @Nullable RankHistory parent,
      JsonNode answer,
      JsonNode reply,
      LeaderPattern pattern,
      int serial) {
    this.launch = launch;
    this.parent = parent;
    this.answer = answer;
    this.serial = serial;
    depth = parent == null ? 0 : parent.depth + 1;
    if (parent != null) {
      named.addAll(parent.named);
      largest = parent.largest;
      leavesLoop = parent.leavesLoop;
    }
    reply.path("do").valueStream().filter(JsonNode::isObject).forEach(this::read);
    finalized = has("finalized") || (parent != null && parent.finalized);
    pollsInVain = !polled.isEmpty() || (parent != null && parent.pollsInVain);
    String text = (parent == null ? "" : parent.unfinishedLine) + reply.path("out").asText();
    int end = hasEnded() ? text.length() : text.lastIndexOf('\n') + 1;
    unfinishedLine = text.substring(Math.max(end, text.length() - LONGEST_LINE));
    text.substring(0, end).lines().distinct().forEach(line -> print(line, pattern));
    behaviour.add(Wire.value(named));
  }

  private void read(JsonNode item) {
    String kind = item.fieldNames().next();
    switch (kind) {
      case "send" -> {
        sends.add(MpiMessage.read(launch.rank, item));
        mention(item.path("shown").toString());
      }
      case "wait" -> {
        wait = item;
        at = item.path("at").asText();
      }
      case "polled" ->
          polled.add(new Poll(Selector.readAll(item.get(kind)), item.path("after").asInt()));
      case "error", "misaddressed", "outgrown", "abort", "unsupported" -> {
        stop = Stop.valueOf(kind.toUpperCase(Locale.ROOT));
        why = item.get(kind).asText();
        at = item.path("at").asText();
      }
      default -> flags.put(kind, item.get(kind).asLong());
    }
    if (!List.of("clock", "chance", "waited", "cost").contains(kind)) {
      behaviour.add(item);
    }
  }

  private void print(String line, LeaderPattern pattern) {
    for (long leader : pattern.leaders(line, launch.rank)) {
      // A leader of -1 is none, and matters only if no other follows.
      if (leader != -1 || named.isEmpty()) {
        named.remove(Long.valueOf(-1));
        if (named.isEmpty() || named.get(named.size() - 1) != leader) {
          named.add(leader);
        }
      }
    }
    mention(pattern.regex().matcher(line).replaceAll(" "));
    if (!line.isBlank()) {
      lines.add(line.substring(0, Math.min(line.length(), 200)).strip());
      lines.subList(0, Math.max(0, lines.size() - LINES_SHOWN)).clear();
    }
  }

  private void mention(String text) {
    NUMBER
        .matcher(text)
        .results()
        .forEach(number -> largest = Math.max(largest, Long.parseLong(number.group())));
  }

  boolean has(String flag) {
    return flags.containsKey(flag);
  }

  long flag(String name) {
    return flags.getOrDefault(name, 0L);
  }

  boolean hasEnded() {
    return has("end");
  }

  /** What killed it, or 0. */
  long signal() {
    return flag("end") & 0x7f;
  }

  /** Whether it has ever sent outside a collective. */
  boolean hasSent() {
    return path().stream()
        .flatMap(step -> step.sends.stream())
        .anyMatch(sent -> !sent.isCollective());
  }

  boolean isInCollective() {
    return wait.path("needs").path(0).asInt() % 3 == 1;
  }

  boolean polls() {
    return wait.path("polls").asInt() != 0;
  }

  OptionalLong leader() {
    return named.isEmpty() || named.get(named.size() - 1) < 0
        ? OptionalLong.empty()
        : OptionalLong.of(named.get(named.size() - 1));
  }

  /** From the launch to here. */
  List<RankHistory> path() {
    List<RankHistory> path = new ArrayList<>();
    for (RankHistory step = this; step != null; step = step.parent) {
      path.add(step);
    }
    Collections.reverse(path);
    return path;
  }

  /** Whether both had one answer, and did the same on it. */
  boolean repeats(RankHistory other) {
    return answer.equals(other.answer) && behaviour.equals(other.behaviour);
  }

  /** Its first message outside a collective, if it had been told nothing before it. */
  @Nullable MpiMessage opening() {
    for (RankHistory step : path()) {
      for (MpiMessage message : step.sends) {
        if (!message.isCollective()) {
          return message;
        }
      }
      if (!step.has("sleep") && !step.wait.path("call").asText().endsWith("arrier")) {
        break;
      }
    }
    return null;
  }

  /** The call that it waits in, what for, and where. */
  String call() {
    String needs = wait.path("needs").isArray() ? " for " + Selector.read(wait.get("needs")) : "";
    return wait.isMissingNode() ? "sleep" : wait.path("call").asText() + needs + " at " + at;
  }

  /** How it has gone wrong by itself, continuing a sentence that begins with its name. */
  @Nullable String failure() {
    long signal = signal();
    if (stop != null) {
      return (stop == Stop.ABORT ? "aborts the job with code " + why : why) + " (" + at + ")";
    } else if (signal != 0) {
      return "is killed by signal "
          + signal
          + (signal == SEGMENTATION_FAULT ? ", a segmentation fault" : "");
    }
    return hasEnded() && !finalized
        ? "exits with status " + (flag("end") >> 8) + " without calling MPI_Finalize"
        : null;
  }

  @Override
  @SuppressWarnings("EqualsHashCode") // Identity, with a hash that is the same in every run.
  public int hashCode() {
    return serial;
  }
}
