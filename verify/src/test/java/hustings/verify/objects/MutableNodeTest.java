package hustings.verify.objects;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hustings.model.InvalidInputException;
import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.model.network.Property;
import hustings.verify.Result;
import hustings.verify.Verdict;
import hustings.verify.api.Election;
import hustings.verify.program.BrokenProgramException;
import java.lang.reflect.Field;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MutableNodeTest {
  /** A node that behaves in one of several ways. */
  abstract static class Base<M> extends MutableNode<M> {
    final int way = (int) parameter("way");
    OptionalLong leader = OptionalLong.empty();

    @Override
    public Spec spec() {
      return Spec.of("test", Networks.ANY).parameter("way", 0).build();
    }

    @Override
    protected void onMessage(M message, long sender) {}

    @Override
    public OptionalLong leader() {
      return leader;
    }

    /** Elects itself, or else an id that nobody has. */
    void elect(boolean rightly) {
      leader = OptionalLong.of(rightly ? id() : 99);
    }
  }

  static class Token {
    final List<Long> ids = new ArrayList<>();
  }

  /** Le Lann's election, with one token object that each node changes and passes on. */
  static class Ring extends Base<Token> {
    @Override
    public Spec spec() {
      return super.spec().variant("ring").networks(Networks.RING).startsAll().build();
    }

    @Override
    protected void onStart() {
      onMessage(new Token(), id());
    }

    @Override
    protected void onMessage(Token token, long sender) {
      if (token.ids.contains(id())) {
        leader = token.ids.stream().skip(way).mapToLong(id -> id).max();
      } else {
        token.ids.add(id());
        send(successor(), token);
        token.ids.clear();
      }
    }
  }

  @Test
  void messagesAreCopiedAsANetworkWould() {
    Election ring = Election.of(Ring.class).ids(2, 3, 1);
    assertThat(ring.assertHolds().scope()).contains("program 'Ring'", "state was trusted");
    assertThat(ring.set("way", 1).check().verdict()).isEqualTo(Verdict.VIOLATED);
  }

  /** Each way elects wrongly, but only if its timer fires or its coin falls one way. */
  static class OwnTools extends Base<Long> {
    private static final ScheduledExecutorService SHARED = Executors.newScheduledThreadPool(1);

    @Override
    protected void onStart() {
      switch (way) {
        case 0 -> SHARED.schedule(() -> elect(false), 5, MILLISECONDS).isDone();
        case 1 ->
            new Timer()
                .schedule(
                    new TimerTask() {
                      @Override
                      public void run() {
                        elect(false);
                      }
                    },
                    60_000);
        case 2 -> elect(new Random().nextInt(16) != 11);
        case 3 -> elect(ThreadLocalRandom.current().nextLong(4, 9) != 7);
        case 4 -> elect(Math.random() < 0.999999);
        default -> elect(random().nextInt(17) < 17);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void timersAndRandomNumbersThatTheCodeMakesAreTheCheckers(int way) {
    alone(OwnTools.class, way).assertViolates(Property.VALIDITY);
  }

  @Test
  void aWideDrawIsOnlyASample() {
    assertThat(alone(OwnTools.class, 5).check().verdict()).isEqualTo(Verdict.PASSED);
  }

  /** It is right if two tasks run in the order in which they were given. */
  static class Order extends Base<Long> {
    private boolean ready;

    @Override
    protected void onStart() {
      Executor pool = way == 0 ? executor() : Executors.newFixedThreadPool(2);
      pool.execute(() -> ready = true);
      pool.execute(() -> elect(ready));
      executor().schedule(() -> elect(false), 0, MILLISECONDS).cancel(false);
    }
  }

  @Test
  void oneThreadKeepsItsTasksInOrderAndAPoolNeedNot() {
    alone(Order.class, 0).earlyTimeouts().assertHolds();
    alone(Order.class, 1).assertViolates(Property.VALIDITY);
  }

  /** It beats for ever, and goes wrong at the third beat if the count is not 0. */
  static class Beats extends Base<Long> {
    @Override
    protected void onStart() {
      elect(true);
      int[] captured = {0};
      executor()
          .scheduleAtFixedRate(() -> elect((captured[0] += way) < 3), 10, 10, MILLISECONDS)
          .isDone();
    }
  }

  @Test
  void aHeartbeatClosesIntoALoopUnlessItsTaskKeepsCount() {
    alone(Beats.class, 0).assertHolds();
    assertThat(alone(Beats.class, 1).check().verdict()).isEqualTo(Verdict.VIOLATED);
  }

  /** Its key leaves out a coin that decides what it does. */
  static class WrongKey extends Base<Long> {
    private boolean heads;

    @Override
    protected void onStart() {
      heads = random().nextBoolean();
      executor().execute(() -> elect(!heads));
    }

    @Override
    protected Object stateOf(Field field, Object value) {
      return field.getName().equals("heads") ? null : value;
    }
  }

  @Test
  void aKeyThatLeavesSomethingOutIsCaught() {
    assertThatThrownBy(alone(WrongKey.class, 0)::check)
        .isInstanceOf(BrokenProgramException.class)
        .hasMessageContaining("leaves something out");
  }

  static class Unreadable extends Base<Long> {
    @SuppressWarnings("ThreadLocalUsage")
    final ThreadLocal<Long> held = new ThreadLocal<>();

    @Override
    protected void onStart() {
      elect(true);
    }
  }

  @Test
  void whatCannotBeReadIsNeverMerged() {
    Result result = alone(Unreadable.class, 0).assertHolds();
    assertThat(result.scope()).doesNotContain("trusted");
    assertThat(result.notes()).anyMatch(note -> note.contains("Unreadable.held"));
  }

  static class Rogue extends Base<Object> {
    private static final List<Long> ALL = new ArrayList<>();

    @Override
    protected void onStart() {
      elect(true);
      Supplier<Instant> now = Instant::now;
      try {
        switch (way) {
          case 0 -> {}
          case 10 -> new Thread(() -> {}).start();
          case 1 -> Thread.sleep(1);
          case 2 -> elect(System.currentTimeMillis() > 0);
          case 3 -> elect(now.get().isAfter(Instant.EPOCH));
          case 4 -> ALL.add(id());
          case 5 -> CompletableFuture.runAsync(() -> {}).isDone();
          case 6 -> executor().submit(() -> 1).get();
          case 7 -> store(new ThreadLocal<>());
          case 8 -> executor().execute(() -> List.of().iterator().next());
          default -> new java.util.concurrent.CountDownLatch(1).await();
        }
      } catch (Throwable swallowed) {
        elect(true);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "10, MutableNodeTest.java:\\d+: starts a thread",
    "1, sleeps",
    "2, reads the clock at MutableNodeTest.java",
    "3, reads the clock",
    "4, static field Rogue.ALL",
    "5, own threads",
    "6, waits for a task",
    "7, ThreadLocal. which cannot be copied",
    "8, threw java.util.NoSuchElementException"
  })
  void whatNoScheduleControlsIsBrokenEvenIfItIsCaught(int way, String reason) {
    assertThatThrownBy(alone(Rogue.class, way)::check)
        .isInstanceOf(BrokenProgramException.class)
        .hasMessageFindingMatch(reason);
  }

  @Test
  void aRunHasAClock() {
    alone(Rogue.class, 3).assertRuns();
  }

  @Test
  void aHandlerThatBlocksIsInconclusive() {
    Result result = alone(Rogue.class, 9).replyTimeout(Duration.ofMillis(300)).check();
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reason()).contains("did not return");
  }

  /** Only the first node votes, and it gives its one vote to whoever asks first. */
  static class Votes extends Base<String> {
    private Long vote = stored(Long.class).orElse(null);

    @Override
    public Spec spec() {
      return super.spec().variant("votes").leadership(Leadership.PER_TERM).build();
    }

    @Override
    protected void onStart() {
      if (id() != 1) {
        send(1, "ask");
      }
    }

    @Override
    protected void onMessage(String message, long sender) {
      if (message.equals("vote")) {
        elect(true);
      } else if (vote == null) {
        vote = sender;
        store(way == 0 ? vote : null);
        send(sender, "vote");
      }
    }
  }

  @Test
  void aRestartKeepsOnlyWhatIsStored() {
    Election votes =
        Election.of(Votes.class).on("complete:3").ids(1, 2, 3).properties("one-per-term");
    votes.assertHolds();
    votes.set("way", 1).assertViolates(Property.ONE_PER_TERM);
  }

  static class NeedsArguments extends Ring {
    NeedsArguments(int unused) {}
  }

  @Test
  void aClassThatCannotBeMadeIsBadInput() {
    assertThatThrownBy(Election.of(NeedsArguments.class)::check)
        .isInstanceOf(InvalidInputException.class)
        .hasMessageContaining("constructor with no parameters");
  }

  private static Election alone(Class<? extends MutableNode<?>> type, int way) {
    return Election.of(type).on("complete:1").ids(1).set("way", way);
  }
}
