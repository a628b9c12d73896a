import io.microraft.RaftConfig;
import io.microraft.RaftEndpoint;
import io.microraft.RaftNode;
import io.microraft.model.message.RaftMessage;
import io.microraft.statemachine.StateMachine;
import io.microraft.transport.Transport;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Confirms a finding with MicroRaft alone, on its own threads and clock. Of four nodes, one stops
 * and another cannot send to the leader. The leader then hears only one follower, which is no
 * majority, but stays. It still commits, since MicroRaft takes two of four to be enough for that.
 */
public class LeaderOfTwo {
  record Peer(int id) implements RaftEndpoint {
    public Object getId() {
      return id;
    }
  }

  static final Map<RaftEndpoint, RaftNode> nodes = new ConcurrentHashMap<>();
  static final Set<List<RaftEndpoint>> cuts = ConcurrentHashMap.newKeySet();

  static class Host implements Transport, StateMachine {
    public void send(RaftEndpoint to, RaftMessage message) {
      if (!cuts.contains(List.of(message.getSender(), to))) {
        nodes.get(to).handle(message);
      }
    }

    public boolean isReachable(RaftEndpoint peer) {
      return true;
    }

    public Object runOperation(long index, Object operation) {
      return "committed";
    }

    public void takeSnapshot(long index, Consumer<Object> chunks) {}

    public void installSnapshot(long index, List<Object> chunks) {}

    public Object getNewTermOperation() {
      return null;
    }
  }

  public static void main(String[] args) throws Exception {
    List<RaftEndpoint> all = IntStream.range(0, 4).<RaftEndpoint>mapToObj(Peer::new).toList();
    var config =
        RaftConfig.newBuilder()
            .setLeaderHeartbeatPeriodSecs(1)
            .setLeaderHeartbeatTimeoutSecs(3)
            .build();
    for (RaftEndpoint peer : all) {
      nodes.put(
          peer,
          RaftNode.newBuilder()
              .setGroupId("group")
              .setLocalEndpoint(peer)
              .setInitialGroupMembers(all)
              .setConfig(config)
              .setTransport(new Host())
              .setStateMachine(new Host())
              .build());
    }
    try {
      nodes.values().forEach(RaftNode::start);
      while (leaderOf(all.get(0)) == null
          || all.stream().map(LeaderOfTwo::leaderOf).distinct().count() > 1) {
        Thread.sleep(100);
      }
      RaftEndpoint leader = leaderOf(all.get(0));
      List<RaftEndpoint> others = all.stream().filter(peer -> !peer.equals(leader)).toList();
      nodes.get(others.get(0)).terminate().join();
      cuts.add(List.of(others.get(1), leader));
      System.out.println("hearing one follower: " + fate(leader));
      System.out.println(
          nodes.get(leader).replicate("entry").get(10, TimeUnit.SECONDS).getResult());
      cuts.add(List.of(others.get(2), leader));
      System.out.println("hearing none: " + fate(leader));
    } finally {
      nodes.values().forEach(RaftNode::terminate);
    }
  }

  static RaftEndpoint leaderOf(RaftEndpoint peer) {
    return nodes.get(peer).getTerm().getLeaderEndpoint();
  }

  /** After twice the timeout. */
  static String fate(RaftEndpoint leader) throws InterruptedException {
    Thread.sleep(6000);
    return leader.equals(leaderOf(leader)) ? "still leads" : "stepped down";
  }
}
