package hustings.verify.program;

import hustings.model.network.Input;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Reply;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Asks a program each question once. To ask, it takes the process to the right state by replaying
 * inputs, and every reply on the way must be the one that is known. Safe for any number of threads.
 */
final class ReplyCache {
  private static final int INPUTS_SHOWN = 8;
  private static final int FIRST_ANSWERS_KEPT = 50;
  private static final int NEW_ANSWERS_KEPT = 20_000;

  final Failures failures = new Failures();

  private final Program program;

  /** A node's states refer to it, so it is forgotten only when no engine holds any. */
  private final Map<Init, SoftReference<ProgramNode>> nodes = new HashMap<>();

  private final List<Transition> firstAnswers = new ArrayList<>();
  private final List<Transition> newAnswers = new ArrayList<>();
  private final Random random = new Random(1);
  private long newAnswerCount;

  /** Where the process is, and how it really got there. */
  private @Nullable ProgramState at;

  private History heard = History.EMPTY;
  private @Nullable Reply firstInitReply;
  private boolean trustedState;
  private boolean trustedIdleRounds;

  ReplyCache(Program program) {
    this.program = program;
  }

  synchronized ProgramNode node(Init init) {
    SoftReference<ProgramNode> kept = nodes.get(init);
    ProgramNode node = kept == null ? null : kept.get();
    if (node == null) {
      node = new ProgramNode(init, program.init(init));
      firstInitReply = Objects.requireNonNullElse(firstInitReply, node.initReply);
      if (!Objects.equals(firstInitReply.declares(), node.initReply.declares())) {
        throw program.broken(
            "the program must declare the same for every node",
            "before:  " + firstInitReply.declares());
      }
      nodes.put(init, new SoftReference<>(node));
      at = node.fresh;
      heard = History.EMPTY;
    }
    return node;
  }

  /**
   * The program's answer. If it fails, that is thrown as from a handler, and later inputs are still
   * asked.
   *
   * @param lenient perhaps no execution has this input
   */
  Transition answer(ProgramState from, Input input, boolean lateStarts, boolean lenient) {
    Transition known = from.answers.get(input);
    try {
      return known == null ? ask(from, input, lateStarts, lenient) : known;
    } catch (TimeUpException e) {
      throw failures.outOfTime(e);
    }
  }

  private synchronized Transition ask(
      ProgramState from, Input input, boolean lateStarts, boolean lenient) {
    Transition answer = from.answers.get(input);
    if (answer != null) {
      return answer;
    }
    failures.requireAskable(from, input, lenient);
    // A failure on the way there, or an earlier one, is not this input's.
    goTo(from);
    program.requireUnbroken();
    heard = heard.then(input);
    try {
      answer = from.learn(input, program.ask(input), heard, lateStarts);
    } catch (BrokenProgramException e) {
      at = null;
      if (program.revive()) {
        failures.add(from, input, e, program.hasHung());
        failures.requireAskable(from, input, lenient);
      }
      throw e;
    }
    at = answer.to();
    offerForAudit(answer);
    trustedState |= answer.reply().state() != null;
    trustedIdleRounds |= answer.reply().state() == null && answer.merges();
    return answer;
  }

  private void offerForAudit(Transition answer) {
    if (firstAnswers.size() < FIRST_ANSWERS_KEPT) {
      firstAnswers.add(answer);
    }
    long place = random.nextLong(++newAnswerCount);
    if (newAnswers.size() < NEW_ANSWERS_KEPT) {
      newAnswers.add(answer);
    } else if (place < NEW_ANSWERS_KEPT) {
      newAnswers.set((int) place, answer);
    }
  }

  private void goTo(ProgramState target) {
    ProgramState start = at;
    if (start == null || !start.node.equals(target.node) || !target.route.beginsWith(start.route)) {
      start = begin(target.node);
    }
    if (!start.equals(target)) {
      follow(start, target.route.inputs().subList(start.route.length(), target.route.length()));
    }
  }

  /** Gives a fresh node inputs whose answers are all known, and checks every reply. */
  synchronized void repeat(ProgramNode node, List<Input> inputs) {
    follow(begin(node), inputs);
  }

  private ProgramState begin(ProgramNode node) {
    heard = History.EMPTY;
    Reply again = program.init(node.init);
    if (!again.hasEffectOf(node.initReply)) {
      throw contradiction(node, node.initReply, History.EMPTY);
    }
    at = node.fresh;
    return node.fresh;
  }

  private void follow(ProgramState start, List<Input> inputs) {
    ProgramState now = start;
    for (Input input : inputs) {
      Transition known = Objects.requireNonNull(now.answers.get(input));
      heard = heard.then(input);
      if (!program.ask(input).hasEffectOf(known.reply())) {
        throw contradiction(now.node, known.reply(), known.heard());
      }
      now = known.to();
      at = now;
    }
  }

  private BrokenProgramException contradiction(
      ProgramNode node, Reply earlier, History earlierInputs) {
    List<String> details = new ArrayList<>();
    details.add("earlier: " + Exchange.abridged(earlier.toString()));
    if (earlierInputs.inputs().equals(heard.inputs())) {
      details.addAll(listed("The inputs, both times:", node, heard));
      details.add("Replies must not depend on clocks, random numbers or the order of hashed sets,");
      details.add("and init must forget the node before.");
      return program.broken(
          "the program is not deterministic: the same inputs gave two different replies",
          details.toArray(String[]::new));
    }
    details.addAll(listed("The inputs now:", node, heard));
    details.addAll(listed("The inputs earlier:", node, earlierInputs));
    return program.broken(
        "the program gave two different replies to one input in the same \"state\": that leaves"
            + " something out, or the program is not deterministic",
        details.toArray(String[]::new));
  }

  private static List<String> listed(String title, ProgramNode node, History history) {
    List<String> lines = new ArrayList<>(List.of(title, "  init"));
    int skipped = Math.max(0, history.length() - INPUTS_SHOWN);
    if (skipped > 0) {
      lines.add("  (" + skipped + " more)");
    }
    for (Input input : history.inputs().subList(skipped, history.length())) {
      lines.add("  " + Exchange.abridged(node.init.toJson(input).toString()));
    }
    return lines;
  }

  /** Ends the process, making sure that it has no reply left over. Asking starts another. */
  synchronized void hangUp() {
    at = null;
    program.finish();
  }

  /** An even sample of the answers that have come since this was last called. */
  synchronized List<Transition> takeNewAnswers() {
    List<Transition> taken = List.copyOf(newAnswers);
    newAnswers.clear();
    newAnswerCount = 0;
    return taken;
  }

  /** The first answers of all. */
  synchronized List<Transition> firstAnswers() {
    return List.copyOf(firstAnswers);
  }

  String name() {
    return program.name();
  }

  synchronized boolean trustedState() {
    return trustedState;
  }

  synchronized boolean trustedIdleRounds() {
    return trustedIdleRounds;
  }
}
