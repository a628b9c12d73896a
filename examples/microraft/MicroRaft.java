import hustings.model.Leadership;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.verify.objects.MutableNode;
import io.microraft.RaftConfig;
import io.microraft.RaftEndpoint;
import io.microraft.RaftNode;
import io.microraft.executor.RaftNodeExecutor;
import io.microraft.impl.task.HeartbeatTask;
import io.microraft.impl.task.RaftStateSummaryPublishTask;
import io.microraft.model.impl.DefaultRaftModelFactory;
import io.microraft.model.message.RaftMessage;
import io.microraft.model.persistence.RaftTermPersistentState;
import io.microraft.persistence.NopRaftStore;
import io.microraft.persistence.RestoredRaftState;
import io.microraft.statemachine.StateMachine;
import io.microraft.transport.Transport;
import java.lang.reflect.Field;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** MicroRaft's election, with an empty log. {@code --set forget=1} leaves the vote off the disk. */
public class MicroRaft extends MutableNode<RaftMessage> {
  private static final long BEAT = 1000;

  /** How long a leader, or its quorum, may go unheard. */
  private static final long SILENCE = 3 * BEAT;

  record Peer(long id) implements RaftEndpoint {
    public Object getId() {
      return id;
    }
  }

  record Disk(int term, RaftEndpoint vote) {}

  /** The node's clock, which ticks with its heartbeat task. MicroRaft takes 0 for long ago. */
  private long now = SILENCE;

  private RaftNode raft;

  @Override
  public Spec spec() {
    return Spec.of("microraft", Networks.COMPLETE)
        .leadership(Leadership.PER_TERM)
        .parameter("forget", 0)
        .build();
  }

  @Override
  protected void setup() {
    List<RaftEndpoint> all = members().stream().<RaftEndpoint>map(Peer::new).toList();
    Disk disk = stored(Disk.class).orElse(new Disk(0, null));
    var models = new DefaultRaftModelFactory();
    var restored =
        new RestoredRaftState(
            models
                .createRaftEndpointPersistentStateBuilder()
                .setLocalEndpoint(new Peer(id()))
                .setVoting(true)
                .build(),
            models
                .createRaftGroupMembersViewBuilder()
                .setMembers(all)
                .setVotingMembers(all)
                .build(),
            models
                .createRaftTermPersistentStateBuilder()
                .setTerm(disk.term)
                .setVotedFor(disk.vote)
                .build(),
            null,
            List.of());
    var config =
        RaftConfig.newBuilder()
            .setLeaderElectionTimeoutMillis(500)
            .setLeaderHeartbeatPeriodSecs(BEAT / 1000)
            .setLeaderHeartbeatTimeoutSecs(SILENCE / 1000)
            .setCommitCountToTakeSnapshot(1)
            .setMaxPendingLogEntryCount(1)
            .build();
    Host host = new Host();
    raft =
        RaftNode.newBuilder()
            .setGroupId("group")
            .setRestoredState(restored)
            .setConfig(config)
            .setStore(host)
            .setTransport(host)
            .setExecutor(host)
            .setStateMachine(host)
            .setClock(new Ticks())
            .setRandom(new NoNoise())
            .build();
  }

  @Override
  protected void onStart() {
    raft.start().join();
  }

  @Override
  protected void onMessage(RaftMessage message, long sender) {
    raft.handle(message);
  }

  @Override
  public OptionalLong leader() {
    return raft.getTerm().getLeaderEndpoint() instanceof Peer peer
        ? OptionalLong.of(peer.id)
        : OptionalLong.empty();
  }

  @Override
  public long term() {
    return raft.getTerm().getTerm();
  }

  /**
   * Every field of MicroRaft's is in the state. It only asks whether a timestamp is SILENCE old, so
   * an age up to that says as much as the timestamp and the clock do.
   */
  @Override
  protected Object stateOf(Field field, Object value) {
    return switch (field.getName()) {
      case "lastLeaderHeartbeatTimestamp", "responseTimestamp", "now" ->
          Math.min(now - (long) value, SILENCE);
      default -> value;
    };
  }

  private class Host extends NopRaftStore implements Transport, RaftNodeExecutor, StateMachine {
    public void persistAndFlushTerm(RaftTermPersistentState state) {
      store(new Disk(state.getTerm(), parameter("forget") == 1 ? null : state.getVotedFor()));
    }

    public void send(RaftEndpoint to, RaftMessage message) {
      MicroRaft.this.send(((Peer) to).id, message);
    }

    public boolean isReachable(RaftEndpoint peer) {
      return true;
    }

    /**
     * This only hands an input to MicroRaft's thread, and a wait there is one more in the network.
     */
    public void execute(Runnable task) {
      task.run();
    }

    public void submit(Runnable task) {
      executor().execute(task);
    }

    public void schedule(Runnable task, long delay, TimeUnit unit) {
      long millis = unit.toMillis(delay);
      if (task instanceof HeartbeatTask) {
        MicroRaft.this.schedule(new Tick(task), millis, millis);
      } else if (!(task instanceof RaftStateSummaryPublishTask)) { // That one only reports.
        MicroRaft.this.schedule(task, millis, millis + 100);
      }
    }

    public Object runOperation(long index, Object operation) {
      return null;
    }

    public void takeSnapshot(long index, Consumer<Object> chunks) {}

    public void installSnapshot(long index, List<Object> chunks) {}

    public Object getNewTermOperation() {
      return null;
    }
  }

  private class Tick implements Runnable {
    private final Runnable heartbeat;

    Tick(Runnable heartbeat) {
      this.heartbeat = heartbeat;
    }

    public void run() {
      now += BEAT;
      heartbeat.run();
    }
  }

  private class Ticks extends Clock {
    public Instant instant() {
      return Instant.ofEpochMilli(now);
    }

    public ZoneId getZone() {
      return ZoneOffset.UTC;
    }

    public Clock withZone(ZoneId zone) {
      return this;
    }
  }

  /**
   * MicroRaft adds up to 100 ms to its election timeouts. As a timer's range, all of it is checked.
   */
  private static class NoNoise extends Random {
    NoNoise() {
      super(0);
    }

    public int nextInt(int bound) {
      return 0;
    }
  }
}
