/* Raft's election on three nodes, under lossy links, early timeouts and one restart.
 * The network is the set of all messages ever sent. The verifier prints each tuple of
 * node states once, as "up term votedFor votes leader" for each node, with 3 for nobody. */
#ifndef TERMS
#define TERMS 2
#endif
#define NOBODY 3
#define BIT(n) (1 << (n))
#define AT(t, n) (3 * (t) + (n))

byte term[3], votedFor[3] = NOBODY, votes[3], leader[3] = NOBODY;
byte down = NOBODY, crashes;

/* By term and sender: the receivers, a bit each. */
byte requests[3 * TERMS + 3], grants[3 * TERMS + 3], beats[3 * TERMS + 3], outdated[3 * TERMS + 3];

/* By term: the nodes that have led it. */
byte led[TERMS + 1];

c_decl {
  static unsigned char seen[1 << 26];
}

inline report() {
  c_code {
    unsigned long key = now.down;
    for (int n = 0; n < 3; n++)
      key = key << 9 | now.term[n] << 7 | now.votedFor[n] << 5 | now.votes[n] << 2 | now.leader[n];
    if (!(seen[key >> 3] >> (key & 7) & 1)) {
      seen[key >> 3] |= 1 << (key & 7);
      printf("tuple");
      for (int n = 0; n < 3; n++)
        printf(" %d %d %d %d %d", now.down != n, now.term[n], now.votedFor[n], now.votes[n], now.leader[n]);
      printf("\n");
    }
  }
}

inline enter(t) {
  if
  :: t > term[me] -> term[me] = t; votedFor[me] = NOBODY; votes[me] = 0; leader[me] = NOBODY
  :: else
  fi
}

#define HAS(kind, t, from) (down != me && t <= TERMS && (kind[AT(t, from)] & BIT(me)))
#define SEND(kind, to) kind[AT(term[me], me)] = kind[AT(term[me], me)] | (to)
#define OTHERS (7 - BIT(me))

/* One process takes the messages of one term from one sender. */
proctype link(byte me, from, t) {
end:
  do
  :: d_step { (HAS(requests, t, from) || HAS(beats, t, from)) && t < term[me] ->
       SEND(outdated, BIT(from)) }
  :: d_step { HAS(outdated, t, from) && t > term[me] -> enter(t); report() }
  :: d_step { HAS(requests, t, from) && t >= term[me] ->
       enter(t);
       if
       :: votedFor[me] == NOBODY || votedFor[me] == from -> votedFor[me] = from; SEND(grants, BIT(from))
       :: else
       fi;
       report() }
  :: d_step { HAS(grants, t, from) && t == term[me] && votes[me] != 0 ->
       votes[me] = 0; leader[me] = me; SEND(beats, OTHERS);
       led[t] = led[t] | BIT(me);
       assert(led[t] == BIT(me));
       report() }
  :: d_step { HAS(beats, t, from) && t >= term[me] ->
       enter(t); votes[me] = 0; leader[me] = from; report() }
  od
}

proctype node(byte me) {
end:
  do
  :: d_step { down != me && leader[me] != me && term[me] < TERMS ->
       term[me]++; votedFor[me] = me; votes[me] = BIT(me); leader[me] = NOBODY;
       SEND(requests, OTHERS); report() }
  :: d_step { crashes == 0 -> crashes++; down = me; votes[me] = 0; leader[me] = NOBODY; report() }
  :: d_step { down == me -> down = NOBODY; report() }
  od
}

init {
  byte n, other, t;
  atomic {
    report();
    for (n : 0 .. 2) {
      run node(n);
      for (other : 1 .. 2) {
        for (t : 1 .. TERMS) {
          run link(n, (n + other) % 3, t)
        }
      }
    }
  }
}
