package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import hustings.model.network.BoundException;
import hustings.model.network.Input;
import hustings.model.network.NoReply;
import hustings.verify.program.Call.Answered;
import hustings.verify.program.ProgramState.ProgramNode;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Asks a program each question once. To ask, it takes a process to the right state by replaying
 * inputs, and every reply on the way must be the one that is known. Safe for any number of threads,
 * which take a node's lock before a process.
 */
final class ReplyCache {

  private static final int FIRST_ANSWERS_KEPT = 50;
  private static final int NEW_ANSWERS_KEPT = 20_000;

  final Failures failures = new Failures();
  final InputLimit limit = new InputLimit();

  private final Program program;
  private final Players players;

  /** A node's states refer to it, so it is forgotten only when no engine holds any. */
  private final Map<Init, SoftReference<ProgramNode>> nodes = new HashMap<>();

  private final List<Transition> firstAnswers = new ArrayList<>();
  private final List<Transition> newAnswers = new ArrayList<>();
  private final Random random = new Random(1);
  private long newAnswerCount;

  private @Nullable Reply firstInitReply;
  private boolean trustedState;
  private boolean trustedIdleRounds;

  /** Every reply so far has had a state, and no question, timer or failure. */
  private volatile boolean plain = true;

  private volatile boolean sampled;
  private volatile boolean clockRefused;

  ReplyCache(Program program) {
    this.program = program;
    players = new Players(program);
  }

  /** A node, with whatever it asks in {@code init} answered by zeros. */
  ProgramNode node(Init init) {
    // The program is not told a node's name, so its place in another configuration is no matter.
    Init told = new Init("", init.id(), init.peers(), init.members(), init.down(), init.extras());
    synchronized (nodes) {
      SoftReference<ProgramNode> kept = nodes.get(told);
      ProgramNode node = kept == null ? null : kept.get();
      if (node == null) {
        node = create(init, List.of(), Question.Answers.ZERO);
        node.questions.learn(Questions.INIT, node.initAsked);
        node.variants.put(node.initAsked, node);
        nodes.put(told, new SoftReference<>(node));
      }
      return node;
    }
  }

  /**
   * A fresh node as it turns out. Like its effects, the coins of {@code init} come with the first
   * input.
   */
  private ProgramNode variant(ProgramNode first, Question.Answers answers) {
    synchronized (nodes) {
      List<Answered> asked = first.questions.answer(Questions.INIT, List.of(), answers);
      ProgramNode node = first.variants.get(asked);
      if (node == null) {
        node = create(first.init, asked, answers);
        first.questions.learn(Questions.INIT, node.initAsked);
        first.variants.put(node.initAsked, node);
      }
      return node;
    }
  }

  private ProgramNode create(Init init, List<Answered> asked, Question.Answers further) {
    ProgramNode diskless = init.stored().isNull() ? null : node(init.withStored(NullNode.instance));
    try (Players.Lease lease = players.idlest()) {
      Player player = lease.player;
      ProgramNode node = player.create(init, player.new Dialogue(asked, further), diskless);
      firstInitReply = Objects.requireNonNullElse(firstInitReply, node.initReply);
      if (!Objects.equals(firstInitReply.declares(), node.initReply.declares())) {
        throw player.program.broken(
            "the program must declare the same for every node",
            "before:  " + firstInitReply.declares());
      }
      return node;
    }
  }

  /**
   * The program's answer. If it fails, that is thrown as from a handler, and later inputs are still
   * asked.
   *
   * @param lenient perhaps no execution has this input
   */
  Transition answer(
      ProgramState from, Input input, Question.Answers given, boolean lateStarts, boolean lenient) {
    Question.Answers answers = question -> given.to(allowed(question));
    try {
      boolean varies = from.isFresh() && !from.node.initAsked.isEmpty();
      Query query =
          new Query(varies ? variant(from.node, answers).fresh : from, input).continued(answers);
      Transition known = query.known();
      return known == null ? ask(query, answers, lateStarts, lenient) : known;
    } catch (TimeUpException e) {
      throw failures.outOfTime(e);
    }
  }

  private Question allowed(Question question) {
    if (question.isClock() && clockRefused) {
      throw new BrokenProgramException(
          String.join(
              "\n",
              "the program reads the clock"
                  + (question.at().isEmpty() ? "" : " at " + question.at())
                  + ", which check cannot take",
              "program: " + name(),
              "A check keeps only the time that each timer has left, so that states can repeat.",
              "Use a timer in its place, or use run or campaign, in which time is concrete."));
    } else if (question.sampled()) {
      sampled = true;
    }
    return question;
  }

  /** Makes the program broken if it asks the time from now on. */
  void refuseClock() {
    clockRefused = true;
  }

  private Transition ask(
      Query begun, Question.Answers answers, boolean lateStarts, boolean lenient) {
    synchronized (begun.from().node.lock) {
      // Another thread may have learnt more in the meantime.
      Query query = begun.continued(answers);
      Transition answer = query.known();
      if (answer != null) {
        return answer;
      }
      failures.requireAskable(query, lenient);
      try (Players.Lease lease = players.nearest(query.from())) {
        Player player = lease.player;
        int replayed = player.distance(query.from());
        limit.spend(query, 1 + replayed, lenient);
        // A failure on the way there, or an earlier one, is not this input's.
        player.goTo(query.from(), List.of(query.call()));
        player.program.requireUnbroken();
        answer = learn(player, query, answers, lateStarts, lenient);
        if (replayed > Players.SHORT_REPLAY
            && query.call().input() instanceof Input.Timeout timeout) {
          fireAgain(player, answer, timeout, replayed, lateStarts);
        }
        return answer;
      }
    }
  }

  /** Learns every input in every state that they lead to, for as long as the program is plain. */
  void prefetch(ProgramState from, List<Input> inputs, boolean lateStarts, LongPredicate goOn) {
    synchronized (from.node.lock) {
      try {
        if (from.node.initAsked.isEmpty()) {
          new Prefetch(this, players, inputs, lateStarts, states -> plain && goOn.test(states))
              .run(from);
        }
      } catch (NoReply | BoundException | TimeUpException | Prefetch.Unforeseen e) {
        // Whoever needs that reply will ask for it, and hear why there is none.
        plain = false;
      }
    }
  }

  /**
   * Follows a timer that sets itself again while the process is there, since coming back for each
   * firing would cost a replay. Perhaps no execution goes that far, so a failure only ends it.
   */
  private void fireAgain(
      Player player, Transition first, Input.Timeout timeout, int most, boolean lateStarts) {
    Transition last = first;
    try {
      for (int fired = 0;
          fired < most
              && last.call().asked().isEmpty()
              && last.to().answers.isEmpty()
              && !last.merges()
              && last.to().hasState()
              && last.to().runs(timeout.name());
          fired++) {
        last =
            learn(player, new Query(last.to(), timeout), Question.Answers.ZERO, lateStarts, true);
      }
    } catch (NoReply e) {
      // It is kept, for an execution that does come to it.
    }
  }

  Transition learn(
      Player player, Query query, Question.Answers answers, boolean lateStarts, boolean lenient) {
    Player.Dialogue dialogue = player.new Dialogue(query.call().asked(), answers);
    Transition answer;
    try {
      answer = player.learn(query.call().input(), dialogue, lateStarts);
    } catch (BrokenProgramException e) {
      plain = false;
      if (player.program.hasFailed() && player.program.revive()) {
        Query failed = query.with(dialogue.asked());
        failures.add(failed, e, player.program.hasHung());
        failures.requireAskable(failed, lenient);
      }
      throw e;
    } finally {
      query.from().node.questions.learn(query.with(List.of()), dialogue.asked());
    }
    if (!answer.call().asked().isEmpty() || !answer.to().hasState() || answer.to().runsTimers()) {
      plain = false;
    }
    offerForAudit(answer);
    return answer;
  }

  private synchronized void offerForAudit(Transition answer) {
    trustedState |= answer.reply().state() != null;
    trustedIdleRounds |= answer.reply().state() == null && answer.merges();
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

  /** Gives a fresh node inputs whose answers are all known, and checks every reply. */
  void repeat(ProgramNode node, List<Call> calls) {
    try (Players.Lease lease = players.idlest()) {
      lease.player.repeat(node, calls, List.of());
    }
  }

  /**
   * Takes a fresh node into a loop and round it, for as long as it is told to go on after so many
   * laps.
   */
  int circle(Audit.NodeInputs own, int lapsAtOnce, IntPredicate goOn) {
    List<Call> calls =
        Collections.nCopies(lapsAtOnce, own.lap()).stream().flatMap(List::stream).toList();
    try (Players.Lease lease = players.idlest()) {
      lease.player.repeat(own.node(), own.before(), List.of());
      int laps = 0;
      do {
        lease.player.follow(calls, List.of());
        laps += lapsAtOnce;
      } while (goOn.test(laps));
      return laps;
    }
  }

  /**
   * Asks whether a property holds. A process that has only just started is first made some node.
   */
  boolean holds(JsonNode question, ProgramNode some) {
    try (Players.Lease lease = players.latest()) {
      if (!lease.player.isPlaying()) {
        lease.player.repeat(some, List.of(), List.of());
      }
      return lease.player.program.holds(question);
    }
  }

  /** Ends the processes, making sure that they have no reply left over. Asking starts another. */
  void hangUp() {
    players.hangUp();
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

  /** Whether some coin has stood for a larger range. */
  boolean sampled() {
    return sampled;
  }
}
