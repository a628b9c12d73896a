package hustings.verify.program;

import hustings.model.network.Input;
import hustings.verify.program.ProgramState.Answer;
import hustings.verify.program.ProgramState.Role;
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
 * Asks a program each question once. To ask, it takes the process to the right situation by
 * replaying inputs, and every reply on the way must be the one that is known. Safe for any number
 * of threads.
 */
final class ReplyCache {
  private static final int INPUTS_SHOWN = 8;
  private static final int FIRST_ANSWERS_KEPT = 50;
  private static final int NEW_ANSWERS_KEPT = 20_000;

  final Failures failures = new Failures();

  private final Program program;

  /** A node's situations refer to its role, so one is forgotten only when no engine holds any. */
  private final Map<Init, SoftReference<Role>> roles = new HashMap<>();

  private final List<Answer> firstAnswers = new ArrayList<>();
  private final List<Answer> newAnswers = new ArrayList<>();
  private final Random random = new Random(1);
  private long newAnswerCount;

  /** Where the process is, and how it really got there. */
  private @Nullable ProgramState at;

  private History heard = History.EMPTY;
  private @Nullable Reply firstGreeting;
  private boolean trustedState;
  private boolean trustedIdleRounds;

  ReplyCache(Program program) {
    this.program = program;
  }

  synchronized Role role(Init init) {
    SoftReference<Role> kept = roles.get(init);
    Role role = kept == null ? null : kept.get();
    if (role == null) {
      role = new Role(init, program.init(init));
      firstGreeting = Objects.requireNonNullElse(firstGreeting, role.greeting);
      if (!Objects.equals(firstGreeting.declares(), role.greeting.declares())) {
        throw program.broken(
            "the program must declare the same for every node",
            "before:  " + firstGreeting.declares());
      }
      roles.put(init, new SoftReference<>(role));
      at = role.fresh;
      heard = History.EMPTY;
    }
    return role;
  }

  /**
   * The program's answer. If it fails, that is thrown as from a handler, and the interview goes on.
   *
   * @param lenient perhaps no execution has this input
   */
  Answer answer(ProgramState from, Input input, boolean lateStarts, boolean lenient) {
    Answer known = from.answers.get(input);
    try {
      return known == null ? ask(from, input, lateStarts, lenient) : known;
    } catch (TimeUpException e) {
      throw failures.outOfTime(e);
    }
  }

  private synchronized Answer ask(
      ProgramState from, Input input, boolean lateStarts, boolean lenient) {
    Answer answer = from.answers.get(input);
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

  private void offerForAudit(Answer answer) {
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
    if (start == null || !start.role.equals(target.role) || !target.route.beginsWith(start.route)) {
      start = begin(target.role);
    }
    if (!start.equals(target)) {
      follow(start, target.route.inputs().subList(start.route.length(), target.route.length()));
    }
  }

  /** Gives a fresh node inputs whose answers are all known, and checks every reply. */
  synchronized void repeat(Role role, List<Input> inputs) {
    follow(begin(role), inputs);
  }

  private ProgramState begin(Role role) {
    heard = History.EMPTY;
    Reply again = program.init(role.init);
    if (!again.hasEffectOf(role.greeting)) {
      throw contradiction(role, role.greeting, History.EMPTY);
    }
    at = role.fresh;
    return role.fresh;
  }

  private void follow(ProgramState start, List<Input> inputs) {
    ProgramState now = start;
    for (Input input : inputs) {
      Answer known = Objects.requireNonNull(now.answers.get(input));
      heard = heard.then(input);
      if (!program.ask(input).hasEffectOf(known.reply())) {
        throw contradiction(now.role, known.reply(), known.heard());
      }
      now = known.to();
      at = now;
    }
  }

  private BrokenProgramException contradiction(Role role, Reply earlier, History earlierInputs) {
    List<String> details = new ArrayList<>();
    details.add("earlier: " + Exchange.abridged(earlier.toString()));
    if (earlierInputs.inputs().equals(heard.inputs())) {
      details.addAll(listed("The inputs, both times:", role, heard));
      details.add("Replies must not depend on clocks, random numbers or the order of hashed sets,");
      details.add("and init must forget the node before.");
      return program.broken(
          "the program is not deterministic: the same inputs gave two different replies",
          details.toArray(String[]::new));
    }
    details.addAll(listed("The inputs now:", role, heard));
    details.addAll(listed("The inputs earlier:", role, earlierInputs));
    return program.broken(
        "the program gave two different replies to one input in the same \"state\": that leaves"
            + " something out, or the program is not deterministic",
        details.toArray(String[]::new));
  }

  private static List<String> listed(String title, Role role, History history) {
    List<String> lines = new ArrayList<>(List.of(title, "  init"));
    int skipped = Math.max(0, history.length() - INPUTS_SHOWN);
    if (skipped > 0) {
      lines.add("  (" + skipped + " more)");
    }
    for (Input input : history.inputs().subList(skipped, history.length())) {
      lines.add("  " + Exchange.abridged(role.init.toJson(input).toString()));
    }
    return lines;
  }

  /** Ends the process, making sure that it has no reply left over. Asking starts another. */
  synchronized void hangUp() {
    at = null;
    program.finish();
  }

  /** An even sample of the answers that have come since this was last called. */
  synchronized List<Answer> takeNewAnswers() {
    List<Answer> taken = List.copyOf(newAnswers);
    newAnswers.clear();
    newAnswerCount = 0;
    return taken;
  }

  /** The first answers of all. */
  synchronized List<Answer> firstAnswers() {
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
