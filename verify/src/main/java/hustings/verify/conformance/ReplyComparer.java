package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Contents;
import hustings.model.network.CutOffException;
import hustings.model.network.Reaction;
import hustings.verify.Progress;
import hustings.verify.program.BrokenProgramException;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Implementation;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.NodeStatus;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import hustings.verify.protocol.Tosses;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts the reference's inputs to the program, and remembers what it has asked. */
final class ReplyComparer implements AutoCloseable {
  /**
   * A node of the program and one of the reference after the same inputs. Histories share a point
   * if they leave both in the same states, so without {@code state} each has its own.
   */
  static final class Point {
    private final Origin origin;
    private final Answer expected;
    private final Answer got;
    private final boolean stated;
    private final JsonNode disk;
    private final Map<Cue, Point> next = new HashMap<>();

    /** The end of the shortest history known to lead here. */
    private @Nullable Point parent;

    private @Nullable Reaction arrival;
    private int depth;

    private Point(Origin origin, Answer expected, Answer got, boolean stated, JsonNode disk) {
      this.disk = disk;
      this.origin = origin;
      this.expected = expected;
      this.got = got;
      this.stated = stated;
    }

    /** Whether the program's last answer was not the reference's. Nothing follows such a point. */
    boolean differs() {
      return !expected.allows(got);
    }

    boolean isStated() {
      return stated;
    }

    /** What the program has stored. */
    JsonNode disk() {
      return disk;
    }

    /** What it had stored when this life began. */
    JsonNode firstDisk() {
      return origin.init().stored();
    }

    List<Reaction> history() {
      Deque<Reaction> history = new ArrayDeque<>();
      for (Point at = this; at != null && at.arrival != null; at = at.parent) {
        history.addFirst(at.arrival);
      }
      return List.copyOf(history);
    }

    private Point reachedFrom(Point from, Reaction reaction) {
      if (arrival == null || from.depth + 1 < depth) {
        parent = from;
        arrival = reaction;
        depth = from.depth + 1;
      }
      from.next.put(Cue.of(reaction), this);
      return this;
    }
  }

  /** What the points of one fresh node share. */
  private record Origin(Configuration configuration, Init init, Map<PointKey, Point> merged) {}

  private record PointKey(Contents reference, JsonNode program, JsonNode disk, NodeStatus status) {}

  private record RootKey(Init init, Contents reference) {}

  private static final long MOST_POINTS_KEPT = 300_000;
  private static final int MOST_TOSSES = 1000;

  private final Supplier<Implementation> programs;
  private final Progress progress;
  private final Map<RootKey, Point> roots = new HashMap<>();
  private Implementation program;

  /** Where the process is now. */
  private @Nullable Point current;

  /** The coins of the last input. */
  private Tosses tosses = new Tosses(List.of());

  /** What the node that the process plays has stored. */
  private JsonNode disk = NullNode.getInstance();

  private long points;
  private long pointsForgotten;
  private long asked;
  private boolean trusted;

  ReplyComparer(Supplier<Implementation> programs, Progress progress) {
    this.progress = progress;
    this.programs = programs;
    program = programs.get();
  }

  String programName() {
    return program.name();
  }

  long asked() {
    return asked;
  }

  long points() {
    return points;
  }

  /** Whether histories have been merged on the program's word. */
  boolean hasTrustedState() {
    return trusted;
  }

  /** Keeps a long sweep within memory. */
  void forgetIfFull() {
    if (points - pointsForgotten > MOST_POINTS_KEPT) {
      forget();
    }
  }

  private void forget() {
    pointsForgotten = points;
    roots.clear();
    current = null;
  }

  /** A node that has had no input. */
  Point root(Configuration configuration, Actor fresh) {
    return root(configuration, fresh, NullNode.getInstance());
  }

  /** The same, with what the program stored before a restart. */
  Point root(Configuration configuration, Actor fresh, JsonNode stored) {
    Init init = Init.of(configuration, fresh.node(), fresh.self()).withStored(stored);
    RootKey key = new RootKey(init, new Contents(fresh.state()));
    Point root = roots.get(key);
    if (root == null) {
      Reply reply = init(init);
      root =
          new Point(
              new Origin(configuration, init, new HashMap<>()),
              Answer.initial(fresh),
              Answer.initial(init.down(), reply).tossing(tosses.asked()),
              reply.state() != null,
              disk);
      roots.put(key, root);
      current = root;
    }
    return root;
  }

  /** The point after one more input. It costs one line if the process is at {@code from}. */
  Point step(Point from, Reaction reaction) {
    Point known = from.next.get(Cue.of(reaction));
    if (known != null) {
      return known;
    }
    moveTo(from);
    Origin origin = from.origin;
    Reply reply = ask(reaction);
    Answer got = from.got.then(reaction.input(), reply).tossing(tosses.asked());
    Answer expected = from.expected.then(origin.configuration().algorithm(), reaction);
    JsonNode state = reply.state();
    Point made = new Point(origin, expected, got, state != null, disk);
    Point next = made;
    if (state != null && !made.differs()) {
      PointKey key =
          new PointKey(new Contents(reaction.after().state()), state, disk, got.status());
      next = origin.merged().computeIfAbsent(key, unused -> made);
    }
    points += next == made ? 1 : 0;
    trusted |= next != made;
    current = next.reachedFrom(from, reaction);
    return next;
  }

  private void moveTo(Point point) {
    if (current != point) {
      current = null;
      init(point.origin.init());
      point.history().forEach(this::ask);
    }
  }

  @Nullable Difference firstDifference(NodeHistory history) {
    current = null;
    disk = NullNode.getInstance();
    List<JsonNode> disks = new ArrayList<>();
    for (NodeHistory life : history.lives()) {
      disks.add(disk);
      List<Answer> expected = life.answers();
      Init init = life.init().withStored(disk);
      Answer got = Answer.initial(init.down(), init(init)).tossing(tosses.asked());
      for (int done = 0; done < expected.size(); done++) {
        if (done > 0) {
          Reaction reaction = life.reactions().get(done - 1);
          got = got.then(reaction.input(), ask(reaction)).tossing(tosses.asked());
        }
        if (!expected.get(done).allows(got)) {
          return new Difference(life.upTo(done), disks, expected.get(done), got);
        }
      }
    }
    return null;
  }

  /** Makes sure of a difference on a fresh node. */
  Difference confirm(NodeHistory history) {
    Difference difference = firstDifference(history);
    if (difference == null) {
      throw program.broken(
          "the program differed from the reference, but not when it was asked again",
          "Either it is not deterministic, init does not make it a fresh node, or its \"state\"",
          "leaves out something that its replies depend on.");
    }
    return difference;
  }

  private Reply init(Init fresh) {
    progress.report("inputs", ++asked, Progress.UNKNOWN);
    tosses = new Tosses(List.of());
    disk = fresh.stored();
    return store(program.init(fresh, this::answer));
  }

  private Reply ask(Reaction reaction) {
    asked++;
    tosses = new Tosses(reaction.choices().coins());
    return store(program.ask(reaction.input(), this::answer));
  }

  private Reply store(Reply reply) {
    disk = Objects.requireNonNullElse(reply.stored(), disk);
    return reply;
  }

  private long answer(Question question) {
    if (question.isClock()) {
      throw program.broken(
          "the program reads the clock"
              + (question.at().isEmpty() ? "" : " at " + question.at())
              + ", which conform cannot take",
          "The reference knows only its timers. Use a timer in its place.");
    } else if (question.sampled()) {
      throw new CutOffException(
          "the program draws a random number that can only be sampled, so it cannot be given the reference's coins; have it choose among whole numbers, or set a timer with a range");
    } else if (tosses.asked().size() > MOST_TOSSES) {
      throw program.broken(
          "the program asks for more than " + MOST_TOSSES + " coins for one input");
    }
    return tosses.toss(question.outcomes());
  }

  /** Replaces a process that broke. */
  void restart() {
    program.close();
    program = programs.get();
    forget();
  }

  /**
   * Ends the process.
   *
   * @throws BrokenProgramException if its replies were out of step
   */
  void finish() {
    program.finish();
  }

  @Override
  public void close() {
    program.close();
  }
}
