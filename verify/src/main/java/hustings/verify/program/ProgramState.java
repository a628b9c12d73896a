package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.NodeState;
import hustings.model.network.Input;
import hustings.model.network.Opaque;
import hustings.verify.json.Wire;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.protocol.Reply;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The state of one node of a program: an input history, or all those that end in the same {@code
 * state}. There is one object for each, so equality is identity.
 */
public final class ProgramState implements NodeState, Wire.Custom, Opaque {
  /**
   * What two histories must share to be merged. With the last two, the protocol lets either go on
   * with any input that the other may have.
   */
  private record Summary(@Nullable JsonNode state, NodeStatus status, boolean started) {
    Summary(NodeStatus before, Reply reply, boolean started) {
      this(reply.state(), before.after(reply).withoutDelays(), started);
    }
  }

  /** All that is known of one node. */
  static final class Role {
    final Init init;
    final Reply greeting;
    final ProgramState fresh;
    final Map<Audit.Life, Integer> lapsConfirmed = new ConcurrentHashMap<>();
    private final Map<Summary, ProgramState> merged = new HashMap<>();
    private int situations;

    Role(Init init, Reply greeting) {
      this.init = init;
      this.greeting = greeting;
      fresh =
          new ProgramState(
              this, new Summary(NodeStatus.fresh(init.down()), greeting, false), History.EMPTY);
    }
  }

  /**
   * The program's reply to an input, and where it leads.
   *
   * @param heard the inputs that the program had really had, this one last
   */
  record Answer(ProgramState from, Input input, Reply reply, ProgramState to, History heard) {
    /** Whether it leads to a situation that was first reached some other way. */
    boolean merges() {
      return !to.route.endsWith(from.route, input);
    }
  }

  final Role role;

  /** The first way here that was found. */
  final History route;

  final Map<Input, Answer> answers = new ConcurrentHashMap<>(2);

  private final Summary summary;
  private final int serial;

  private ProgramState(Role role, Summary summary, History route) {
    this.role = role;
    this.summary = summary;
    this.route = route;
    serial = role.situations++;
  }

  /** Keeps a new reply. The caller holds the lock that guards the program. */
  Answer learn(Input input, Reply reply, History heard, boolean lateStarts) {
    boolean started = summary.started() || (lateStarts && input instanceof Input.Start);
    Summary next = new Summary(summary.status().after(input), reply, started);
    ProgramState to;
    if (reply.state() != null) {
      to = role.merged.computeIfAbsent(next, key -> new ProgramState(role, key, route.then(input)));
    } else {
      to = isIdleRound(input, reply, next) ? this : new ProgramState(role, next, route.then(input));
    }
    Answer answer = new Answer(this, input, reply, to, heard);
    answers.put(input, answer);
    return answer;
  }

  /** Rounds go on until they change nothing, and every one would lengthen a history. */
  private boolean isIdleRound(Input input, Reply reply, Summary next) {
    return input instanceof Input.Round
        && reply.sends().isEmpty()
        && next.equals(summary)
        && leader().isPresent()
        && !candidate()
        && !isFresh();
  }

  /** Whether the program's last reply gave a {@code state}. */
  boolean hasState() {
    return summary.state() != null;
  }

  /** Whether the node has had no input. */
  boolean isFresh() {
    return serial == 0;
  }

  /** The known answers here, in an order that does not depend on which thread asked first. */
  List<Answer> known() {
    return answers.values().stream()
        .sorted(Comparator.comparing(answer -> answer.input().toString()))
        .toList();
  }

  @Override
  public OptionalLong leader() {
    return summary.status().leader();
  }

  @Override
  public boolean candidate() {
    return summary.status().candidate();
  }

  @Override
  public JsonNode toJson() {
    return Wire.value(summary.state());
  }

  @Override
  @SuppressWarnings("EqualsHashCode") // Identity, with a hash that is the same in every run.
  public int hashCode() {
    return serial;
  }

  @Override
  public String toString() {
    return summary.state() == null ? "history " + serial : summary.state().toString();
  }
}
