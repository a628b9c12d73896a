package hustings.model.network;

/**
 * One step of an execution. A message is named by the node and port it is travelling <i>to</i>, and
 * its position there, 0 being the oldest. Links are named by their index in the topology.
 */
public sealed interface Event {
  /** An event that calls one handler of one node. */
  sealed interface Local extends Event {
    int node();
  }

  /** An event that changes which nodes or links there are. */
  sealed interface Structural extends Event {}

  /** A node starts by itself. */
  record Start(int node) implements Local {}

  /** A message or link notice arrives. */
  record Deliver(int node, int port, int position) implements Local {}

  /** A timer fires. */
  record Timeout(int node, String name) implements Local {}

  /** A node's round ends. */
  record Round(int node) implements Local {}

  /** All that is in flight becomes due, and every live node is owed a {@link Round}. */
  record NextRound() implements Event {}

  /** A message is lost. */
  record Lose(int node, int port, int position) implements Event {}

  /** A copy of a message is put at the later position {@code to}. */
  record Duplicate(int node, int port, int position, int to) implements Event {}

  /** A node stops. What it has sent still arrives, followed by a link-down notice. */
  record Crash(int node) implements Structural {}

  /** A crashed node comes back with no memory, regains its links, and must start. */
  record Recover(int node) implements Structural {}

  /** A link fails, and the messages on it are lost. */
  record LinkDown(int link) implements Structural {}

  /** A link forms between two live nodes. */
  record LinkUp(int link) implements Structural {}

  /** A node goes, and all its links fail. */
  record Leave(int node) implements Structural {}

  /** An absent node arrives with no memory, and one link forms to a live node. */
  record Join(int node, int link) implements Structural {}
}
