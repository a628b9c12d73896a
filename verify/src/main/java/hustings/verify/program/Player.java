package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.network.Input;
import hustings.verify.program.Call.Answered;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One process of a program, and where it is. Every reply that it repeats must be the known one. */
final class Player {
  private static final int INPUTS_SHOWN = 8;

  final Program program;

  private @Nullable ProgramState at;

  /** How it really got there. */
  private @Nullable History heard;

  /** Gives the answers that are known, to the same questions as before, and then new ones. */
  final class Dialogue implements Question.Answers {
    private final List<Answered> known;
    private final Question.Answers further;
    private final List<Answered> asked = new ArrayList<>();

    Dialogue(List<Answered> known, Question.Answers further) {
      this.known = known;
      this.further = further;
    }

    @Override
    public long to(Question question) {
      boolean isNew = asked.size() >= known.size();
      if (!isNew && !known.get(asked.size()).question().equals(question)) {
        throw asksOtherwise();
      }
      long value = isNew ? further.to(question) : known.get(asked.size()).value();
      asked.add(new Answered(question, value));
      return value;
    }

    private Reply endedBy(Reply reply) {
      if (asked.size() < known.size()) {
        throw asksOtherwise();
      }
      return reply;
    }

    /** What has been answered, or was to be. */
    List<Answered> asked() {
      return List.copyOf(asked.size() < known.size() ? known : asked);
    }
  }

  Player(Program program) {
    this.program = program;
  }

  /** Begins a node that is not known yet. */
  ProgramNode create(Init init, Dialogue dialogue, @Nullable ProgramNode diskless) {
    at = null;
    Reply reply = dialogue.endedBy(program.init(init, dialogue));
    ProgramNode node = new ProgramNode(init, dialogue.asked(), reply, diskless);
    heard = node.fresh.route;
    at = node.fresh;
    return node;
  }

  /** Gives the state that it is in an input whose reply is not known yet, and keeps the reply. */
  Transition learn(Input input, Dialogue dialogue, boolean lateStarts) {
    ProgramState from = state();
    at = null;
    Reply reply = dialogue.endedBy(program.ask(input, dialogue));
    Call call = new Call(input, dialogue.asked());
    heard = Objects.requireNonNull(heard).then(call);
    Transition answer = from.learn(call, reply, heard, lateStarts);
    at = answer.to();
    return answer;
  }

  /** How many lines it takes to get to a state: more than its route has, if it must begin again. */
  int distance(ProgramState target) {
    ProgramState start = at;
    return start != null && start.node.equals(target.node) && target.route.beginsWith(start.route)
        ? target.route.length() - start.route.length()
        : target.route.length() + 1;
  }

  /** Goes to a state. The calls that must come next are written along with the way there. */
  void goTo(ProgramState target, List<Call> next) {
    int skipped = target.route.length() - distance(target);
    if (skipped < 0) {
      repeat(target.node, target.route.calls(), next);
    } else {
      follow(target.route.after(skipped), next);
    }
  }

  /** Gives a fresh node inputs whose replies are all known. */
  void repeat(ProgramNode node, List<Call> calls, List<Call> next) {
    at = null;
    heard = node.fresh.route;
    program.expect(node.init, null, node.initAsked);
    expect(calls, next);
    Dialogue dialogue = again(node.initAsked);
    if (!dialogue.endedBy(program.init(node.init, dialogue)).hasEffectOf(node.initReply)) {
      throw contradiction(node.initReply, node.fresh.route);
    }
    at = node.fresh;
    calls.forEach(this::compare);
  }

  /**
   * Goes on by inputs whose replies are all known. Those are only compared, so it does not wait for
   * each.
   */
  void follow(List<Call> calls, List<Call> next) {
    expect(calls, next);
    calls.forEach(this::compare);
  }

  private void expect(List<Call> calls, List<Call> next) {
    Init node = Objects.requireNonNull(heard).init;
    calls.forEach(call -> program.expect(node, call.input(), call.asked()));
    next.forEach(call -> program.expect(node, call.input(), call.asked()));
  }

  /** Gives the state that it is in an input whose reply is known. */
  void compare(Call call) {
    Transition known = Objects.requireNonNull(state().answers.get(call));
    at = null;
    heard = Objects.requireNonNull(heard).then(call);
    Dialogue dialogue = again(call.asked());
    if (!dialogue.endedBy(program.ask(call.input(), dialogue)).hasEffectOf(known.reply())) {
      throw contradiction(known.reply(), known.heard());
    }
    at = known.to();
  }

  ProgramState state() {
    return Objects.requireNonNull(at);
  }

  boolean isPlaying() {
    return at != null;
  }

  /** Ends the process, making sure that it has no reply left over. */
  void hangUp() {
    at = null;
    program.finish();
  }

  private Dialogue again(List<Answered> asked) {
    return new Dialogue(
        asked,
        question -> {
          throw asksOtherwise();
        });
  }

  private BrokenProgramException asksOtherwise() {
    return program.broken(
        "the program asked for other coins or times than before, for one input in the same"
            + " \"state\": that leaves something out, or the program is not deterministic");
  }

  private BrokenProgramException contradiction(Reply earlier, History earlierInputs) {
    History inputs = Objects.requireNonNull(heard);
    List<String> details = new ArrayList<>();
    details.add("earlier: " + Exchange.abridged(earlier.toString()));
    if (earlierInputs.init.equals(inputs.init) && earlierInputs.calls().equals(inputs.calls())) {
      details.addAll(listed("The inputs, both times:", inputs));
      details.add("Replies must not depend on clocks, random numbers or the order of hashed sets,");
      details.add("and init must forget the node before.");
      return program.broken(
          "the program is not deterministic: the same inputs gave two different replies",
          details.toArray(String[]::new));
    }
    details.addAll(listed("The inputs now:", inputs));
    details.addAll(listed("The inputs earlier:", earlierInputs));
    return program.broken(
        "the program gave two different replies to one input in the same \"state\": that leaves"
            + " something out, or the program is not deterministic",
        details.toArray(String[]::new));
  }

  private static List<String> listed(String title, History history) {
    JsonNode disk = history.init.stored();
    String init = disk.isNull() ? "init" : Exchange.abridged("init, with \"stored\":" + disk);
    List<String> lines = new ArrayList<>(List.of(title, "  " + init));
    int skipped = Math.max(0, history.length() - INPUTS_SHOWN);
    if (skipped > 0) {
      lines.add("  (" + skipped + " more)");
    }
    for (Call call : history.after(skipped)) {
      call.lines(history.init)
          .forEach(line -> lines.add("  " + Exchange.abridged(line.toString())));
    }
    return lines;
  }
}
