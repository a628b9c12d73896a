package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Input;
import hustings.model.network.Opaque;
import hustings.verify.json.Wire;
import hustings.verify.program.Call.Answered;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.protocol.Reply;
import hustings.verify.trace.ExternalState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The state of one node of a program: an input history, or all those that end in the same {@code
 * state}. There is one object for each, so equality is identity.
 */
public final class ProgramState implements ExternalState, Wire.Custom, Opaque {
  /**
   * What two histories must share to be merged. With the last two, the protocol lets either go on
   * with any input that the other may have.
   */
  private record MergeKey(
      @Nullable JsonNode state,
      @Nullable JsonNode view,
      JsonNode stored,
      NodeStatus status,
      boolean started) {
    MergeKey(
        @Nullable JsonNode view, JsonNode stored, NodeStatus before, Reply reply, boolean started) {
      this(
          reply.state(),
          reply.view() == null ? view : reply.view(),
          Objects.requireNonNullElse(reply.stored(), stored),
          before.after(reply).withoutDelays(),
          started);
    }
  }

  /** All that is known of one node, after one outcome of whatever it asks in {@code init}. */
  static final class ProgramNode {
    final Init init;
    final List<Answered> initAsked;
    final Reply initReply;
    final Questions questions = new Questions();

    /** The same node after other answers in {@code init}. */
    final Map<List<Answered>, ProgramNode> variants = new ConcurrentHashMap<>();

    /** The same restarted node, by the ports that were down when it came back. */
    final Map<List<Integer>, ProgramNode> relinked = new ConcurrentHashMap<>();

    final ProgramState fresh;
    final Map<Audit.NodeInputs, Integer> lapsConfirmed = new ConcurrentHashMap<>();

    /** Held while a reply is learnt, so that threads ask different nodes at once. */
    final Object lock;

    private final Map<MergeKey, ProgramState> merged;
    private int states;

    /**
     * A node that has replied to {@code init}.
     *
     * @param diskless the same node with nothing on disk, if this one has something. They share
     *     their states, or each disk would multiply them
     */
    ProgramNode(
        Init init, List<Answered> initAsked, Reply initReply, @Nullable ProgramNode diskless) {
      merged = diskless == null ? new HashMap<>() : diskless.merged;
      lock = merged;
      this.initAsked = initAsked;
      this.init = init;
      this.initReply = initReply;
      fresh =
          new ProgramState(
              this,
              new MergeKey(null, init.stored(), NodeStatus.fresh(init.down()), initReply, false),
              new History(init));
    }
  }

  /**
   * The program's reply to an input, and where it leads.
   *
   * @param heard the inputs that the program had really had, this one last
   */
  record Transition(ProgramState from, Call call, Reply reply, ProgramState to, History heard) {
    /** Whether it leads to a state that was first reached some other way. */
    boolean merges() {
      return !to.route.endsWith(from.route, call);
    }
  }

  final ProgramNode node;

  /** The first way here that was found. */
  final History route;

  final Map<Call, Transition> answers = new ConcurrentHashMap<>(2);

  private final MergeKey key;
  private final int serial;
  private volatile List<Transition> sorted = List.of();

  private ProgramState(ProgramNode node, MergeKey key, History route) {
    this.node = node;
    this.key = key;
    this.route = route;
    serial = node.states++;
  }

  /** Keeps a new reply. The caller holds the node's lock. */
  Transition learn(Call call, Reply reply, History heard, boolean lateStarts) {
    Input input = call.input();
    boolean started = key.started() || (lateStarts && input instanceof Input.Start);
    MergeKey next =
        new MergeKey(key.view(), key.stored(), key.status().after(input), reply, started);
    ProgramState to;
    if (reply.state() != null) {
      to =
          node.merged.computeIfAbsent(
              next, unused -> new ProgramState(node, next, route.then(call)));
    } else {
      to = isIdleRound(input, reply, next) ? this : new ProgramState(node, next, route.then(call));
    }
    Transition answer = new Transition(this, call, reply, to, heard);
    answers.put(call, answer);
    return answer;
  }

  /** Rounds go on until they change nothing, and every one would lengthen a history. */
  private boolean isIdleRound(Input input, Reply reply, MergeKey next) {
    return input instanceof Input.Round
        && reply.sends().isEmpty()
        && next.equals(key)
        && leader().isPresent()
        && !candidate()
        && !isFresh();
  }

  /** Whether the program's last reply gave a {@code state}. */
  boolean hasState() {
    return key.state() != null;
  }

  boolean runs(String timer) {
    return key.status().timers().containsKey(timer);
  }

  /** Whether the protocol still allows a {@code start}. */
  boolean mayStart(boolean lateStarts) {
    return lateStarts ? !key.started() : isFresh();
  }

  boolean runsTimers() {
    return !key.status().timers().isEmpty();
  }

  /** What properties see. */
  JsonNode view() {
    return key.view() == null ? toJson() : key.view();
  }

  /** Whether the node has had no input. */
  boolean isFresh() {
    return serial == 0;
  }

  /** The known answers here, in an order that does not depend on which thread asked first. */
  List<Transition> known() {
    List<Transition> known = sorted;
    if (known.size() != answers.size()) {
      known =
          answers.values().stream()
              .map(answer -> Map.entry(answer.call().toString(), answer))
              .sorted(Map.Entry.comparingByKey())
              .map(Map.Entry::getValue)
              .toList();
      sorted = known;
    }
    return known;
  }

  @Override
  public OptionalLong leader() {
    return key.status().leader();
  }

  @Override
  public boolean candidate() {
    return key.status().candidate();
  }

  @Override
  public long term() {
    return key.status().term();
  }

  /** Like its other effects, what {@code init} stores takes effect with the first input. */
  @Override
  public JsonNode stored() {
    return isFresh() ? node.init.stored() : key.stored();
  }

  @Override
  public JsonNode toJson() {
    return Wire.value(key.state());
  }

  @Override
  @SuppressWarnings("EqualsHashCode") // Identity, with a hash that is the same in every run.
  public int hashCode() {
    return serial;
  }

  @Override
  public String toString() {
    return key.state() == null ? "history " + serial : key.state().toString();
  }
}
