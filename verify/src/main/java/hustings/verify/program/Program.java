package hustings.verify.program;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.InvalidInputException;
import hustings.model.network.Input;
import hustings.verify.json.Json;
import hustings.verify.json.SyntaxErrors;
import hustings.verify.program.Call.Answered;
import hustings.verify.program.Pipes.Ending;
import hustings.verify.program.Pipes.Heard;
import hustings.verify.protocol.Implementation;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An outside program, which plays one node at a time. The process starts at the first {@link
 * #init}. Whatever it does wrong kills it and is a {@link BrokenProgramException}, then and from
 * then on. Only {@link #close} may be called from a second thread.
 */
public final class Program implements Implementation {
  /** How long a reply may take unless the user says otherwise. */
  public static final Duration REPLY_TIMEOUT = Duration.ofSeconds(10);

  private static final String STDOUT_RULE =
      "Stdout is for replies, each one JSON object on one line. Print all else to stderr.";

  private final String name;
  private final List<String> command;
  private final Duration timeout;
  private final @Nullable Supplier<InProcess> inProcess;
  private final List<Program> copies = new CopyOnWriteArrayList<>();
  private final Lines lines = new Lines();
  private final Deque<String> expected = new ArrayDeque<>();
  private NodeStatus status = NodeStatus.fresh(List.of());

  private volatile @Nullable Pipes pipes;
  private @Nullable InProcess local;
  private volatile boolean closed;
  private @Nullable BrokenProgramException failure;
  private @Nullable Init node;
  private InputLog transcript = new InputLog();
  private Exchange last = Exchange.NONE;

  /** In this JVM, lines are written out only for an error message. */
  private Supplier<Exchange> lastCall = () -> last;

  private Instant deadline = Instant.MAX;
  private AtomicLong asked = new AtomicLong();
  private boolean outOfStep;
  private boolean hung;

  /** A program given as its executable and arguments, which no shell reads. */
  public Program(String name, List<String> command, Duration timeout) {
    this(name, command, timeout, null);
  }

  /** A program in this JVM, which is made afresh for each node. */
  public Program(String name, Supplier<InProcess> inProcess) {
    this(name, List.of(), REPLY_TIMEOUT, inProcess);
  }

  private Program(
      String name,
      List<String> command,
      Duration timeout,
      @Nullable Supplier<InProcess> inProcess) {
    this.inProcess = inProcess;
    this.name = name;
    this.command = List.copyOf(command);
    this.timeout = timeout;
  }

  /** A program given as a line for the shell. */
  public static Program of(String commandLine, Duration timeout) {
    if (commandLine.isBlank()) {
      throw new InvalidInputException("--program needs a command, such as 'python3 node.py'");
    }
    return new Program(commandLine, List.of("/bin/sh", "-c", commandLine), timeout);
  }

  /**
   * Makes any input after this long from now a {@link TimeUpException}. Engines look at the clock
   * only now and then, which with a slow program could be hours apart.
   */
  public Program within(Duration limit) {
    deadline = Instant.now().plus(limit);
    return this;
  }

  @Override
  public String name() {
    return name;
  }

  /** The same program in one more process, which is closed with this one. */
  Program copy() {
    Program copy = new Program(name, command, timeout, inProcess);
    copy.deadline = deadline;
    copy.asked = asked;
    copies.add(copy);
    copy.closed = closed;
    return copy;
  }

  @Override
  public Reply init(Init fresh, Question.Answers answers) {
    node = fresh;
    local = inProcess == null ? null : inProcess.get();
    transcript.beginNode();
    status = NodeStatus.fresh(fresh.down());
    return converse(fresh, null, answers);
  }

  @Override
  public Reply ask(Input input, Question.Answers answers) {
    Init current = Objects.requireNonNull(node, "init comes first");
    status = status.after(input);
    return converse(current, input, answers);
  }

  /**
   * Says what it will be sent next, so that it can be written without waiting.
   *
   * @param input null for {@code init}
   */
  void expect(Init node, @Nullable Input input, List<Answered> asked) {
    if (inProcess == null) {
      expected.add(lines.of(node, input));
      asked.forEach(each -> expected.add(Lines.of(each.question().answer(each.value()))));
    }
  }

  /** Asks whether one of its own properties holds. */
  boolean holds(JsonNode question) {
    JsonNode holds = exchange("(all)", () -> Lines.of(question)).path("holds");
    if (!holds.isBoolean()) {
      throw broken("the program must answer a property with {\"holds\":true} or {\"holds\":false}");
    }
    return holds.booleanValue();
  }

  /**
   * Ends the process, and makes sure that it has no reply left over. Call it before trusting a
   * verdict: one reply too many puts all later ones out of step. Another {@link #init} starts a new
   * process.
   */
  @Override
  public void finish() {
    requireUnbroken();
    Pipes running = pipes;
    if (running != null) {
      Heard surplus = running.hangUp();
      if (surplus.isReply()) {
        throw repliedTwice(surplus);
      }
      running.kill();
      pipes = null;
      node = null;
    }
  }

  /**
   * Ends the program for something that is wrong with its last reply, and returns what to throw.
   *
   * @param problem a sentence that begins "the program"
   * @param details further lines
   */
  @Override
  public BrokenProgramException broken(String problem, String... details) {
    Pipes running = pipes;
    if (failure == null && running != null) {
      Heard surplus = running.hangUp();
      if (surplus.isReply()) {
        return repliedTwice(surplus);
      }
    }
    return fail(problem, details);
  }

  boolean isInProcess() {
    return inProcess != null;
  }

  /** Whether the last input had no reply in time. */
  boolean hasHung() {
    return hung;
  }

  boolean hasFailed() {
    return failure != null;
  }

  void requireUnbroken() {
    if (failure != null) {
      throw failure;
    }
  }

  /**
   * Forgets a failure, so that the next {@link #init} starts a new process.
   *
   * @return false if it cannot be forgotten: a reply too many may have spoilt earlier ones
   */
  boolean revive() {
    if (outOfStep || closed || ProcessTree.isShuttingDown()) {
      return false;
    }
    failure = null;
    transcript = new InputLog();
    expected.clear();
    pipes = null;
    node = null;
    return true;
  }

  @Override
  public void close() {
    closed = true;
    copies.forEach(Program::close);
    Pipes running = pipes;
    if (running != null) {
      running.kill();
    }
  }

  private Reply converse(Init current, @Nullable Input input, Question.Answers answers) {
    JsonNode said =
        local == null
            ? exchange(current.name(), () -> lines.of(current, input))
            : call(
                local,
                current.name(),
                input == null ? current.toJson() : current.toJson(input),
                answers);
    while (true) {
      Question question;
      try {
        question = Question.parse(said);
        if (question == null) {
          return Reply.parse(said, current.peers(), status.down());
        }
      } catch (InvalidInputException e) {
        // It may be a second reply to an earlier input, which was for another node.
        throw broken("the program's reply breaks the protocol: " + e.getMessage());
      }
      JsonNode answer = question.answer(answer(question, answers));
      said = exchange(current.name(), () -> Lines.of(answer));
    }
  }

  /** A process whose question goes unanswered is of no more use. */
  private long answer(Question question, Question.Answers answers) {
    try {
      return answers.to(question);
    } catch (RuntimeException e) {
      Objects.requireNonNull(pipes).kill();
      if (failure == null) {
        boolean unused = revive();
      }
      throw e;
    }
  }

  private void requireAskable() {
    requireUnbroken();
    if (Instant.now().isAfter(deadline)) {
      throw new TimeUpException(asked.get());
    }
  }

  private JsonNode call(InProcess code, String who, JsonNode input, Question.Answers answers) {
    requireAskable();
    asked.incrementAndGet();
    lastCall = () -> new Exchange(who, Lines.of(input), "");
    try {
      JsonNode reply = code.reply(input, answers);
      lastCall = () -> new Exchange(who, Lines.of(input), Lines.of(reply));
      return reply;
    } catch (InProcess.Misbehaviour e) {
      throw fail(String.valueOf(e.getMessage()), e.details.toArray(String[]::new));
    }
  }

  private JsonNode exchange(String who, Supplier<String> line) {
    requireAskable();
    String input = expected.isEmpty() ? line.get() : expected.remove();
    Exchange previous = last;
    last = new Exchange(who, input, "");
    Pipes running = running();
    asked.incrementAndGet();
    transcript.add(last);
    Heard heard = running.exchange(input, expected, timeout);
    if (heard.ending() == Ending.UNASKED && !previous.output().isEmpty()) {
      last = previous;
      throw repliedTwice(heard);
    }
    last = new Exchange(who, input, heard.text());
    hung = heard.ending() == Ending.SILENCE;
    return switch (heard.ending()) {
      case LINE, UNASKED -> lines.parsed(heard.text(), this::parse);
      case FLOOD ->
          throw fail(
              "the program floods its output: over "
                  + (Pipes.LONGEST_LINE >> 20)
                  + " MiB without a complete reply");
      case CLOSED ->
          throw fail(exit(running.exitStatus()), transcript.before().toArray(String[]::new));
      case SILENCE ->
          throw fail(
              "the program gave no reply within " + timeout.toMillis() / 1000.0 + " s",
              "Every input needs one line in reply, if only {}, and the output must be flushed.",
              "If it is only slow, raise --reply-timeout.");
    };
  }

  private Pipes running() {
    Pipes running = pipes;
    try {
      if (running == null && !closed) {
        running = new Pipes(command);
        pipes = running;
      }
    } catch (IOException e) {
      throw fail("the program cannot start: " + e.getMessage());
    }
    if (running == null || closed) {
      throw fail("the program has been stopped");
    }
    return running;
  }

  private JsonNode parse(String line) {
    JsonNode json;
    try {
      json = Json.mapper().readTree(line);
    } catch (JsonProcessingException e) {
      throw fail(
          "the program printed a line that is not JSON",
          "parser:  " + SyntaxErrors.words(e),
          STDOUT_RULE);
    }
    if (Json.depth(json) > Json.DEEPEST_REPLY) {
      throw fail("the program's reply nests more than " + Json.DEEPEST_REPLY + " deep");
    }
    if (json.hasNonNull("escaped")) {
      throw fail(
          "the program escaped the checker's control: "
              + Exchange.abridged(json.get("escaped").asText()));
    }
    return json;
  }

  private static String exit(@Nullable Integer status) {
    if (status == null) {
      return "the program closed its output without replying";
    }
    // A shell's codes for a command that is not executable, or not found.
    return status == 126 || status == 127
        ? "the program cannot start (exit status " + status + ")"
        : "the program exited with status " + status + " instead of replying";
  }

  private BrokenProgramException repliedTwice(Heard surplus) {
    outOfStep = true;
    if (!surplus.isReply()) {
      return fail(
          "the program printed a line that is not JSON", extra(surplus.text()), STDOUT_RULE);
    }
    Objects.requireNonNull(pipes).kill();
    InputLog.Culprit culprit = transcript.findDoubleReply(command, timeout);
    if (culprit == null) {
      return fail(
          "the program replied twice, to this input or an earlier one", extra(surplus.text()));
    }
    last = culprit.exchange();
    return fail("the program replied twice to one input", extra(culprit.extra()));
  }

  private static String extra(String line) {
    return "extra:   " + Exchange.abridged(line);
  }

  private BrokenProgramException fail(String problem, String... details) {
    if (failure != null) {
      return failure;
    }
    List<String> message = new ArrayList<>();
    message.add(ProcessTree.isShuttingDown() ? "Hustings was interrupted" : problem);
    message.add("program: " + name);
    message.addAll(lastCall.get().lines());
    message.addAll(List.of(details));
    Pipes running = pipes;
    if (running != null) {
      running.kill();
      message.addAll(Exchange.endOfStderr(running.stderr()));
    }
    failure = new BrokenProgramException(String.join("\n", message));
    return failure;
  }
}
