package hustings.verify.protocol;

import static hustings.verify.json.Fields.require;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.NodeState;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Effect.CancelTimer;
import hustings.verify.protocol.Effect.SendMessage;
import hustings.verify.protocol.Effect.SetTimer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A program's answer to one input.
 *
 * @param effects in the order in which they happen, with messages as JSON
 * @param leader null if unchanged, empty for none
 * @param candidate null if unchanged
 * @param view what properties see in place of the state; null if unchanged
 * @param term null if unchanged
 * @param stored what is on disk; null if unchanged, and JSON's null for nothing
 * @param votes in the reply to {@code init}, whether the node counts towards a quorum
 * @param stands there too, whether it may lead one
 */
public record Reply(
    List<Effect> effects,
    @Nullable OptionalLong leader,
    @Nullable Boolean candidate,
    @Nullable JsonNode state,
    @Nullable JsonNode declares,
    @Nullable JsonNode view,
    @Nullable Long term,
    @Nullable JsonNode stored,
    boolean votes,
    boolean stands) {

  private static final List<String> FIELDS =
      List.of(
          "send",
          "leader",
          "candidate",
          "set",
          "periodic",
          "cancel",
          "state",
          "view",
          "term",
          "stored",
          "votes",
          "stands",
          "declares");

  public Reply(
      List<Effect> effects,
      @Nullable OptionalLong leader,
      @Nullable Boolean candidate,
      @Nullable JsonNode state,
      @Nullable JsonNode declares) {
    this(effects, leader, candidate, state, declares, null, null, null, true, true);
  }

  /**
   * Reads a reply. But for {@code leader} and {@code stored}, a field that is null counts as
   * absent.
   *
   * @param peers the id at the far end of each of the node's ports
   * @param down the ports whose links the node knows to be down, which {@code to} avoids
   * @throws InvalidInputException saying what is wrong with it
   */
  public static Reply parse(JsonNode json, List<Long> peers, Set<Integer> down) {
    require(json.isObject(), "a reply must be a JSON object, such as {}");
    for (Map.Entry<String, JsonNode> field : json.properties()) {
      if (!FIELDS.contains(field.getKey())) {
        throw new InvalidInputException(
            "\"" + field.getKey() + "\" is not a field of a reply; those are " + FIELDS);
      }
    }
    List<Effect> effects = new ArrayList<>();
    for (JsonNode send : list(json, "send")) {
      require(send.has("message"), "each item of \"send\" needs a \"message\"");
      effects.add(new SendMessage(port(send, peers, down), send.get("message")));
    }
    // These come first, so that a timer both cancelled and set ends up set.
    for (JsonNode name : list(json, "cancel")) {
      require(name.isTextual(), "\"cancel\" must list the names of timers");
      effects.add(new CancelTimer(name.textValue()));
    }
    JsonNode term = given(json, "term");
    require(
        term == null || (isWhole(term) && term.longValue() >= 0),
        "\"term\" must be a whole number from 0");
    Map<String, SetTimer> set = timers(json, false);
    Map<String, SetTimer> periodic = timers(json, true);
    require(
        Collections.disjoint(set.keySet(), periodic.keySet()),
        "a timer cannot be in both \"set\" and \"periodic\"");
    effects.addAll(set.values());
    effects.addAll(periodic.values());
    return new Reply(
        List.copyOf(effects),
        leader(json.get("leader")),
        flag(json, "candidate"),
        given(json, "state"),
        given(json, "declares"),
        given(json, "view"),
        term == null ? null : term.longValue(),
        json.get("stored"),
        Objects.requireNonNullElse(flag(json, "votes"), true),
        Objects.requireNonNullElse(flag(json, "stands"), true));
  }

  private static @Nullable Boolean flag(JsonNode json, String field) {
    JsonNode value = given(json, field);
    require(value == null || value.isBoolean(), "\"" + field + "\" must be true or false");
    return value == null ? null : value.booleanValue();
  }

  /** What a handler in Java did, and the state that it returned. */
  public static Reply of(List<? extends Effect> effects, NodeState next) {
    List<Effect> written = new ArrayList<>(effects);
    written.replaceAll(
        effect ->
            effect instanceof SendMessage send
                ? new SendMessage(send.port(), send.json())
                : effect);
    Long term = next.term() == 0 ? null : next.term();
    return new Reply(
        written, next.leader(), next.candidate(), null, null, null, term, null, true, true);
  }

  /** The same reply with other effects. */
  public Reply with(List<Effect> others) {
    return new Reply(others, leader, candidate, state, declares, view, term, stored, votes, stands);
  }

  public Reply withState(@Nullable JsonNode other) {
    return new Reply(
        effects, leader, candidate, other, declares, view, term, stored, votes, stands);
  }

  /** Whether two replies are the same, but for the order of sends on different ports. */
  public boolean hasEffectOf(Reply other) {
    return equals(other) || (with(other.effects).equals(other) && byPort().equals(other.byPort()));
  }

  private Map<Object, List<Effect>> byPort() {
    return effects.stream()
        .collect(
            Collectors.groupingBy(
                effect -> effect instanceof SendMessage send ? send.port() : effect));
  }

  public List<SendMessage> sends() {
    return effects.stream()
        .filter(SendMessage.class::isInstance)
        .map(SendMessage.class::cast)
        .toList();
  }

  /** The reply as a program could have written it. */
  @Override
  public String toString() {
    ObjectNode json = Json.object();
    // Nulls hold the fields' places, and go unless an effect fills them.
    List.of("send", "set", "periodic", "cancel").forEach(json::putNull);
    effects.forEach(effect -> effect.addTo(json));
    json.set("candidate", Wire.value(candidate));
    json.set("state", state);
    json.set("view", view);
    json.put("term", term).put("votes", votes ? null : false).put("stands", stands ? null : false);
    json.set("declares", declares);
    json.removeNulls();
    if (stored != null) {
      json.set("stored", stored);
    }
    return (leader == null ? json : json.set("leader", Wire.value(leader))).toString();
  }

  private static @Nullable OptionalLong leader(@Nullable JsonNode value) {
    if (value == null) {
      return null;
    }
    require(value.isNull() || isWhole(value), "\"leader\" must be an id, as a number, or null");
    return value.isNull() ? OptionalLong.empty() : OptionalLong.of(value.longValue());
  }

  private static int port(JsonNode send, List<Long> peers, Set<Integer> down) {
    JsonNode port = given(send, "port");
    JsonNode to = given(send, "to");
    if (port == null) {
      require(to != null, "each item of \"send\" needs a \"port\" or a \"to\"");
      return portTo(send.path("to"), peers, down);
    }
    int number = existingPort(port, peers);
    require(
        to == null || (isWhole(to) && to.longValue() == peers.get(number)),
        "\"port\" and \"to\" name different neighbours");
    return number;
  }

  /** Refuses a port that a node with these peers does not have. */
  public static int existingPort(JsonNode port, List<Long> peers) {
    if (!isWhole(port) || port.longValue() < 0 || port.longValue() >= peers.size()) {
      throw new InvalidInputException(
          "there is no port " + port + ": the node has " + peers.size() + ", numbered from 0");
    }
    return port.intValue();
  }

  /** The last working port that faces a neighbour: on a ring of one or two, the successor's. */
  private static int portTo(JsonNode to, List<Long> peers, Set<Integer> down) {
    require(isWhole(to), "\"to\" must be an id, as a number");
    int last = peers.lastIndexOf(to.longValue());
    if (last < 0) {
      throw new InvalidInputException(
          "it sends to " + to + ", which is not a neighbour: the node's peers are " + peers);
    }
    for (int port = last; port >= 0; port--) {
      if (peers.get(port) == to.longValue() && !down.contains(port)) {
        return port;
      }
    }
    return last;
  }

  private static Map<String, SetTimer> timers(JsonNode json, boolean periodic) {
    JsonNode given = given(json, periodic ? "periodic" : "set");
    if (given == null) {
      return Map.of();
    }
    String rule =
        periodic
            ? "\"periodic\" must give each timer a whole number from 1, as in {\"answer\":100}"
            : "\"set\" must give each timer a whole number from 0, as in {\"answer\":100}, or a range, as in {\"wait\":[150,300]}";
    require(given.isObject(), rule);
    Map<String, SetTimer> timers = new TreeMap<>();
    for (Map.Entry<String, JsonNode> timer : given.properties()) {
      JsonNode value = timer.getValue();
      boolean range = !periodic && value.isArray() && value.size() == 2;
      JsonNode min = range ? value.get(0) : value;
      JsonNode max = range ? value.get(1) : value;
      require(
          isWhole(min)
              && isWhole(max)
              && min.longValue() >= (periodic ? 1 : 0)
              && min.longValue() <= max.longValue(),
          rule);
      timers.put(
          timer.getKey(), new SetTimer(timer.getKey(), min.longValue(), max.longValue(), periodic));
    }
    return timers;
  }

  private static Iterable<JsonNode> list(JsonNode json, String field) {
    JsonNode given = given(json, field);
    if (given != null && !given.isArray()) {
      throw new InvalidInputException("\"" + field + "\" must be a list");
    }
    return given == null ? List.of() : given;
  }

  private static @Nullable JsonNode given(JsonNode json, String field) {
    return json.hasNonNull(field) ? json.get(field) : null;
  }

  /** Some languages have only floating point, and write 9 as 9.0. */
  private static boolean isWhole(JsonNode value) {
    return value.canConvertToExactIntegral() && value.canConvertToLong();
  }
}
