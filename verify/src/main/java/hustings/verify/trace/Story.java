package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.NullNode;
import hustings.model.Fault;
import hustings.model.NodeState;
import hustings.model.network.Clock;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.Crash;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.Reaction;
import hustings.model.network.Recover;
import hustings.model.network.Send;
import hustings.model.network.Stored;
import hustings.model.network.Timer;
import hustings.model.network.TimerSetting;
import hustings.model.network.Violation;
import hustings.model.topology.Topology;
import hustings.verify.json.Wire;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Tells a trace in words: who received what, what changed, and what was sent. */
public final class Story {
  /** A field of a state that only tells it from others, and so is not worth telling. */
  public static final String DIGEST = "<digest>";

  private final Configuration configuration;
  private final Topology topology;

  public Story(Configuration configuration) {
    this.configuration = configuration;
    topology = configuration.topology();
  }

  /** The whole trace, ending with its violation. */
  public static String tell(Trace trace) {
    return tell(trace, Integer.MAX_VALUE);
  }

  /** The trace with only its last steps, if it has more than so many. */
  public static String tell(Trace trace, int mostSteps) {
    Story story = new Story(trace.configuration());
    List<Step> steps = Replay.steps(trace);
    List<String> lines = new ArrayList<>();
    int first = Math.max(0, steps.size() - mostSteps);
    if (first > 0) {
      lines.add("     (" + first + " earlier steps are left out)");
    }
    BitSet repeats = story.repeats(steps);
    for (int index = first; index < steps.size(); index++) {
      if (index == trace.loopStart()) {
        lines.add("     -- the loop begins --");
      }
      Step step = steps.get(index);
      lines.add(
          String.format(
              "%3d. %s%s", index + 1, story.headline(step), repeats.get(index) ? ", again" : ""));
      story.consequences(step).forEach(line -> lines.add("       " + line));
    }
    Violation violation = trace.violation();
    if (violation != null) {
      lines.add(violation.property().label() + " is violated: " + violation.detail());
    }
    return String.join("\n", lines.stream().map(Story::printable).toList());
  }

  /** The steps at which a lossy link delivers a message more often than it was sent. */
  public BitSet repeats(List<Step> steps) {
    BitSet repeats = new BitSet();
    Map<Outcome.Posted, Integer> unread = new HashMap<>();
    for (int index = 0; index < steps.size() && configuration.conditions().lossy(); index++) {
      Step step = steps.get(index);
      if (step.event() instanceof Event.Deliver to && step.item() != null) {
        Outcome.Posted posted = new Outcome.Posted(to.node(), to.port(), step.item());
        repeats.set(index, !unread.containsKey(posted));
        unread.computeIfPresent(posted, (unused, count) -> count == 1 ? null : count - 1);
      }
      step.outcome().posted().forEach(posted -> unread.merge(posted, 1, Integer::sum));
    }
    return repeats;
  }

  /** Users' text with control characters made visible, so that it cannot drive a terminal. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    text.codePoints()
        .forEach(
            c -> safe.append(isPrintable(c) ? Character.toString(c) : String.format("\\u%04x", c)));
    return safe.toString();
  }

  private static boolean isPrintable(int codePoint) {
    return !Character.isISOControl(codePoint)
        && Character.getType(codePoint) != Character.SURROGATE
        && codePoint != 0xFFFE
        && codePoint != 0xFFFF;
  }

  /** What happened, in one line. */
  public String headline(Step step) {
    if (step.item() instanceof Input.Notice notice
        && step.event() instanceof Event.Deliver deliver) {
      return who(deliver.node())
          + " learns that its link to "
          + who(topology.neighbour(deliver.node(), deliver.port()))
          + " is "
          + (notice.up() ? "up" : "down");
    }
    return step.event()
        .tell(
            configuration,
            step.item() instanceof Input.Receive receive ? Wire.text(receive.message()) : "");
  }

  /** What the node changed, sent and set, a line each. */
  public List<String> consequences(Step step) {
    Reaction reaction = step.outcome().reaction();
    List<String> lines = new ArrayList<>();
    if (reaction == null) {
      if (step.disk() != null) {
        lines.add("on disk: " + onDisk(step.disk()));
      } else if (configuration.spec().quorum()
          && (step.event() instanceof Crash || step.event() instanceof Recover)) {
        lines.add("nothing is on disk");
      }
      return lines;
    }
    if (reaction.choices().time() >= 0) {
      lines.add("reads the clock: " + reaction.choices().time());
    }
    reaction.choices().coins().forEach(coin -> lines.add("chooses " + coin + " at random"));
    List<String> changes = changes(reaction.before().state(), reaction.after().state());
    if (!changes.isEmpty()) {
      lines.add(String.join(", ", changes));
    }
    Map<Contents, List<String>> recipients = new LinkedHashMap<>();
    for (Send send : reaction.sends()) {
      int node = topology.neighbour(reaction.after().node(), send.port());
      int port = topology.farPort(reaction.after().node(), send.port());
      boolean lost =
          mayFailSilently()
              && step.outcome().posted().stream()
                  .noneMatch(posted -> posted.node() == node && posted.port() == port);
      recipients
          .computeIfAbsent(new Contents(send.message()), message -> new ArrayList<>())
          .add(who(node) + (lost ? " in vain" : ""));
    }
    recipients.forEach(
        (message, to) ->
            lines.add("sends " + Wire.text(message.value()) + " to " + String.join(", ", to)));
    addTimers(reaction, lines);
    if (lines.isEmpty() && reaction.violation() == null) {
      lines.add("does nothing");
    }
    return lines;
  }

  /** Whether a node may send into a dead link and never be told. */
  private boolean mayFailSilently() {
    return configuration.spec().quorum() || configuration.conditions().budget().allows(Fault.CUT);
  }

  /** A whole state, a line for each field. */
  public List<String> state(NodeState state) {
    return fields(state).entrySet().stream()
        .filter(field -> !field.getKey().equals(DIGEST))
        .map(field -> field.getKey() + ": " + plain(field.getValue()))
        .toList();
  }

  /** What a program stored, or else the fields of the state in which the node will restart. */
  public String onDisk(Stored disk) {
    if (disk.state() instanceof ExternalState external && !external.stored().isNull()) {
      return external.stored().toString();
    }
    Map<String, JsonNode> fields = fields(disk.state());
    fields.remove("leader", NullNode.instance);
    fields.remove("candidate", BooleanNode.FALSE);
    return fields.entrySet().stream()
        .map(field -> field.getKey() + "=" + plain(field.getValue()))
        .collect(Collectors.joining(", "));
  }

  private static void addTimers(Reaction reaction, List<String> lines) {
    Iterator<Long> drawn = reaction.choices().values().listIterator(reaction.choices().tosses());
    for (TimerSetting setting : reaction.settings()) {
      String range = setting.min() + " to " + setting.max();
      lines.add(
          "sets timer "
              + setting.name()
              + " to "
              + (setting.min() == setting.max()
                  ? setting.min()
                  : drawn.hasNext()
                      ? drawn.next() + ", drawn from " + range
                      : "between " + setting.min() + " and " + setting.max()));
    }
    for (Timer timer : reaction.before().timers()) {
      if (Clock.find(reaction.after().timers(), timer.name()) == null
          && (timer.isPeriodic() || !reaction.input().equals(new Input.Timeout(timer.name())))) {
        lines.add("cancels timer " + timer.name());
      }
    }
  }

  private List<String> changes(NodeState before, NodeState after) {
    Map<String, JsonNode> old = fields(before);
    Map<String, JsonNode> now = fields(after);
    // The fields that go with a change of type are not worth telling.
    if (Objects.equals(old.get("type"), now.get("type"))) {
      old.keySet().forEach(name -> now.putIfAbsent(name, NullNode.instance));
    }
    List<String> changes = new ArrayList<>();
    now.forEach(
        (name, value) -> {
          JsonNode was = old.getOrDefault(name, NullNode.instance);
          if (!was.equals(value) && !name.equals(DIGEST)) {
            String from = old.containsKey(name) ? plain(was) + " -> " : "";
            changes.add((name.equals("type") ? "becomes " : name + ": " + from) + plain(value));
          }
        });
    return changes;
  }

  private Map<String, JsonNode> fields(NodeState state) {
    Map<String, JsonNode> fields = new LinkedHashMap<>();
    JsonNode json = Wire.value(state);
    flatten("", json, fields);
    if (!json.isObject() && !json.isNull()) {
      fields.put("state", json);
    }
    if (configuration.spec().hasTerms()
        && fields.keySet().stream().noneMatch(name -> name.endsWith(".term"))) {
      fields.putIfAbsent("term", Wire.value(state.term()));
    }
    if (state instanceof ExternalState external
        && !external.stored().isNull()
        && !json.has("stored")) {
      fields.put("stored", external.stored());
    }
    fields.put("leader", Wire.value(state.leader()));
    fields.put("candidate", Wire.value(state.candidate()));
    return fields;
  }

  /** Nested fields get dotted names, so that only the part that changed is told. */
  private static void flatten(String prefix, JsonNode object, Map<String, JsonNode> fields) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (field.getValue().isObject() && !field.getValue().isEmpty()) {
        flatten(prefix + field.getKey() + ".", field.getValue(), fields);
      } else {
        fields.put(prefix + field.getKey(), field.getValue());
      }
    }
  }

  private static String plain(JsonNode value) {
    return value.isNull() ? "none" : value.isTextual() ? value.textValue() : value.toString();
  }

  private String who(int node) {
    return configuration.describe(node);
  }
}
