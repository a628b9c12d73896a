/* The algorithm raft, or with -DPREVOTE raft-prevote, on two or three nodes, under lossy links and
 * early timeouts. The network is the set of all messages ever sent.
 *
 * Every step reads that set, so partial-order reduction has nothing to remove. One process therefore
 * takes them all, each as a d_step on constant indices that is enabled only if it changes something.
 *
 * Unless -DQUIET is given, the verifier prints each tuple of node states once: for each node
 * "up term votedFor votes leader", with 3 for nobody, and under -DPREVOTE "backers". */
#ifndef N
#define N 3
#endif
#ifndef TERMS
#define TERMS 2
#endif
#ifndef RESTARTS
#define RESTARTS 1
#endif
#if N > 3 || TERMS > 3
#error "at most three nodes and three terms"
#endif
#define NOBODY 3
#define BIT(n) (1 << (n))
#define OTHERS(me) (BIT(N) - 1 - BIT(me))

/* Of two or three nodes, a majority is a candidate and any one more. */
byte term[N], votedFor[N] = NOBODY, votes[N], leader[N] = NOBODY;
byte down = NOBODY, crashes;

/* By term: the nodes that have led it. */
byte led[TERMS + 1];

/* By term and sender: the receivers, a bit each. */
#define SLOTS (N * (TERMS + 1))
byte requests[SLOTS], grants[SLOTS], beats[SLOTS], outdated[SLOTS];
#define SENT(kind, t, from, to) (kind[N * (t) + from] & BIT(to))
#define SEND(kind, t, from, to) kind[N * (t) + from] = kind[N * (t) + from] | (to)
#define HAS(kind, t, from, me) (SENT(kind, t, from, me) && down != me)

#ifdef PREVOTE
byte backers[N], polls[SLOTS], wouldVotes[SLOTS], followings[SLOTS];
#define BACK(me, nodes) backers[me] = nodes
#define BACKERS(n) now.backers[n]
#define ASKS(t, from, me) (HAS(requests, t, from, me) || HAS(beats, t, from, me) || HAS(polls, t, from, me))
#define ANSWER(t, from, me) SEND(followings, t, me, BIT(from))
#else
#define BACK(me, nodes) skip
#define BACKERS(n) 0
#define ASKS(t, from, me) (HAS(requests, t, from, me) || HAS(beats, t, from, me))
#define ANSWER(t, from, me) skip
#endif

#ifndef QUIET
c_decl {
  static unsigned long seen[1 << 20];
}
inline report() {
  c_code {
    unsigned long key = 4 + now.down, slot;
    for (int n = 0; n < N; n++)
      key = key << 12 | BACKERS(n) << 9 | now.term[n] << 7 | now.votedFor[n] << 5 | now.votes[n] << 2 | now.leader[n];
    for (slot = key % 999983; seen[slot] && seen[slot] != key; slot++);
    if (!seen[slot]) {
      seen[slot] = key;
      printf("tuple");
      for (int n = 0; n < N; n++) {
        printf(" %d %d %d %d %d", now.down != n, now.term[n], now.votedFor[n], now.votes[n], now.leader[n]);
#ifdef PREVOTE
        printf(" %d", BACKERS(n));
#endif
      }
      printf("\n");
    }
  }
}
#endif

inline follow(me, known) {
  votes[me] = 0; leader[me] = known; BACK(me, 0)
}

inline enter(me, t) {
  if
  :: t > term[me] -> term[me] = t; votedFor[me] = NOBODY; follow(me, NOBODY)
  :: else
  fi
}

inline stand(me) {
  term[me]++; votedFor[me] = me; follow(me, NOBODY); votes[me] = BIT(me);
  SEND(requests, term[me], me, OTHERS(me))
}

#define STEP(guard, action) :: d_step { guard -> action }

/* What a node does with the messages of one term from one sender. */
#define RECEIVE(t, from, me) \
  STEP(t < term[me] && ASKS(t, from, me) && !SENT(outdated, term[me], me, from), \
       SEND(outdated, term[me], me, BIT(from))) \
  STEP(t > term[me] && HAS(outdated, t, from, me), enter(me, t)) \
  STEP(HAS(requests, t, from, me) && (t > term[me] || t == term[me] && votedFor[me] == NOBODY), \
       enter(me, t); votedFor[me] = from; BACK(me, 0); SEND(grants, t, me, BIT(from))) \
  STEP(HAS(grants, t, from, me) && t == term[me] && votes[me], \
       follow(me, me); BACK(me, BIT(me)); SEND(beats, t, me, OTHERS(me)); \
       led[t] = led[t] | BIT(me); assert(led[t] == BIT(me))) \
  STEP(HAS(beats, t, from, me) && (t > term[me] || t == term[me] && leader[me] != from), \
       enter(me, t); follow(me, from); ANSWER(t, from, me)) \
  POLLING(t, from, me)

#ifdef PREVOTE
#define POLLING(t, from, me) \
  STEP(HAS(polls, t, from, me) && t >= term[me] && leader[me] == NOBODY && !SENT(wouldVotes, t, me, from), \
       SEND(wouldVotes, t, me, BIT(from))) \
  STEP(t < TERMS && HAS(wouldVotes, t, from, me) && t == term[me] && backers[me] && leader[me] != me, \
       stand(me)) \
  STEP(HAS(followings, t, from, me) && t == term[me] && leader[me] == me && backers[me] == BIT(me), \
       BACK(me, BIT(me) | BIT(from)))
#define TIMEOUTS(me) \
  STEP(down != me && leader[me] != me && !backers[me], \
       follow(me, NOBODY); BACK(me, BIT(me)); SEND(polls, term[me], me, OTHERS(me))) \
  STEP(leader[me] == me && backers[me] != BIT(me), BACK(me, BIT(me))) \
  STEP(leader[me] == me && backers[me] == BIT(me), follow(me, NOBODY))
#define FIRST_TERM(from, me) RECEIVE(0, from, me)
#else
#define POLLING(t, from, me)
#define TIMEOUTS(me) STEP(down != me && leader[me] != me && term[me] < TERMS, stand(me))
#define FIRST_TERM(from, me)
#endif

#if TERMS == 1
#define LINK(from, me) FIRST_TERM(from, me) RECEIVE(1, from, me)
#elif TERMS == 2
#define LINK(from, me) FIRST_TERM(from, me) RECEIVE(1, from, me) RECEIVE(2, from, me)
#else
#define LINK(from, me) FIRST_TERM(from, me) RECEIVE(1, from, me) RECEIVE(2, from, me) RECEIVE(3, from, me)
#endif

#define NODE(me) \
  TIMEOUTS(me) \
  STEP(crashes < RESTARTS && down == NOBODY, crashes++; down = me; follow(me, NOBODY)) \
  STEP(down == me, down = NOBODY)

active proctype network() {
end:
  do
#ifndef QUIET
  :: d_step { report() }
#endif
  NODE(0) NODE(1) LINK(0, 1) LINK(1, 0)
#if N == 3
  NODE(2) LINK(0, 2) LINK(2, 0) LINK(1, 2) LINK(2, 1)
#endif
  od
}
