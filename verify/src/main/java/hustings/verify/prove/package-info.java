/**
 * The prover: it explores each node alone and composes the results. docs/proof.md and
 * docs/every-size.md go through examples; this is the exact argument.
 *
 * <p>A node's <i>local state</i> is its algorithm's state, whether it may still start, and whether
 * it has taken part. It has <i>decided</i> when it knows a leader and is not a candidate. A
 * <i>path</i> is a finite walk through its local graph from its initial state. It may be empty, and
 * may visit a state many times. Each handler call is made twice, and two different answers end the
 * proof.
 *
 * <h2>The six steps</h2>
 *
 * <p><b>1. What may happen.</b> Each local state is given the start, if the node can still start,
 * and every message that a neighbour is known to send, until nothing is new. A node that must start
 * takes no message until it has. By induction on an execution, each message in flight is known, and
 * each node's history is a path. Order and repetition on links play no part.
 *
 * <p><b>2. Safety.</b> In each component, all local states that name a leader must name the same
 * one, and it must be the promised one. No edge may lead from a state with a leader to a state
 * without. Real states and steps are among those checked.
 *
 * <p><b>3. Termination.</b> For each edge on a cycle of its local graph, loops included, an arrow
 * goes from the message that it consumes to each that it sends. The arrows must form no cycle. A
 * node can take only finitely many edges that lie on no cycle, and its start is one of those. An
 * infinite execution would therefore reach a point after which all steps follow arrows. Finitely
 * many messages are in flight there, and without a cycle each has finitely many descendants.
 *
 * <p><b>4. What must happen.</b> A <i>fact</i> says that a message crosses a link. Given some facts
 * about a node, consider all its paths that contain every one. A fact that lies on all those paths
 * is added, and handed to the other end of its link. If there is no such path, the assumptions are
 * contradictory. In an execution that has gone quiet, everything sent has arrived, so a fact on the
 * history of one end is on that of the other; and a history is a path that contains its known
 * facts. A node whose start is certain has had it, so its paths without one are left out. A case is
 * first tried with facts that leave the direction open, which suits a flood, where a node either
 * got the message on a link or sent it there.
 *
 * <p><b>5. Someone decides.</b> Suppose that a component goes quiet and none of its nodes has ever
 * decided. The execution then stays in the <i>undecided part</i>: step 1 redone without the edges
 * into decided states. Its first event is some node's start. For each node that can start, step 4
 * is run with that node's paths beginning so, and must reach a contradiction. Given starters come
 * before all else, so one case is then enough. No initial state may be decided. A component in
 * which nobody can start owes no leader, but some node must be able to.
 *
 * <p><b>6. Everyone decides.</b> So some node decides first. Until then it was in the undecided
 * part, and it left by its start or by a message of that part. Each node that has such an edge is a
 * case. Its paths follow the undecided part, take any deciding edge, and go on in the full graph;
 * facts count all the way. The other nodes have their full graphs. Step 4 must reach a
 * contradiction, or leave every node with only paths that end decided. A path may go on after its
 * last fact, so a node that could become a candidate again is noticed. If only the winner need
 * know, this is asked only of the leader that step 2 found. Every quiet execution in which a node
 * started falls under a case of step 5 or 6, which gives completion.
 *
 * <h2>Shortcuts</h2>
 *
 * <p>None changes a result, except the last, which can only leave a proof open. {@code
 * ReachabilityEdges} and {@code PathSearch} justify their own.
 *
 * <ul>
 *   <li>A fact on all paths is on any one, so one path gives the candidates. Each is kept only when
 *       a complete search finds no path without it.
 *   <li>A search requires only the facts that neighbours gave. The others were derived from those,
 *       so the paths have them anyway.
 *   <li>In step 5, a search ends at once if a required fact is on no usable edge.
 *   <li>Step 1 runs in passes, a node to a thread, and messages cross links between passes, so the
 *       numbering of states does not depend on timing.
 *   <li>A search requires at most 64 facts, which leaves more paths, and the proof stops if a state
 *       is reached with over 2,000 incomparable sets of facts.
 * </ul>
 *
 * <h2>Every id assignment</h2>
 *
 * <p>An opaque handler is called on one example of every order that its abstract ids allow, so a
 * step may have several results. The six steps are taken with the winner's id and any that it
 * beats; a failed leader's is a third, of any rank. Where steps 3 to 6 close with all ids merged
 * into one, they are taken only once.
 *
 * <h2>Every ring</h2>
 *
 * <p>Cut at the winner, a ring is a line, and a link sees an id as the winner's, upstream or
 * downstream. These rules hold on every ring, and are mirrored for the other direction:
 *
 * <ul>
 *   <li>An id that arrives as downstream may be the node's own, but only if the node has sent it,
 *       since ids cannot be forged. Its own id leaves as upstream.
 *   <li>No downstream id reaches the winner, since no node lies beyond the last link. Upstream ids
 *       leave the winner as downstream.
 *   <li>Where the largest starter wins, the winner begins by starting. Other nodes have lower ids,
 *       or higher ones and never start.
 * </ul>
 *
 * <p>A link's <i>history</i> is the order in which abstract messages first cross it. On a FIFO link
 * the receiver first sees them in that order, and may see any again. On unordered links it is a
 * set.
 *
 * <ol>
 *   <li>Explore the winner and one other node, each with the history that it has had and the one
 *       that it has sent. Offer each whatever some node may send next, until no history is new. By
 *       induction, every real node stays within these graphs.
 *   <li>Every leader in them must be the winner, and no edge may forget one.
 *   <li>Draw arrows as in step 3. An endless run has an endless chain of them, which on a finite
 *       line must keep passing the winner or turning back. So no cycle of arrows may do either.
 *   <li>A quiet ring is a state of the winner and then any word of other states, in which each node
 *       has had the history that the one before has sent. That is reachability in a small
 *       automaton. No such ring may hold both a node that took part and one that is undecided.
 * </ol>
 */
@NullMarked
package hustings.verify.prove;

import org.jspecify.annotations.NullMarked;
