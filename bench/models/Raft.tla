-------------------------------- MODULE Raft --------------------------------
\* The algorithm raft, or with PreVote raft-prevote, for TLC, under lossy links and early timeouts.
\* The network is the set of all messages ever sent, and a broadcast is one message.
EXTENDS Naturals, FiniteSets, Sequences, TLC
CONSTANTS Node, Nobody, Terms, Restarts, PreVote
VARIABLES node, msgs, down, crashes, led

Symmetry == Permutations(Node)
IsMajority(nodes) == 2 * Cardinality(nodes) > Cardinality(Node)
Message(type, t, from, to) == [type |-> type, term |-> t, from |-> from, to |-> to]
Follower(t, vote) == [term |-> t, votedFor |-> vote, votes |-> {}, leader |-> Nobody, backers |-> {}]
Leaderless(s) == Follower(s.term, s.votedFor)

Init == /\ node = [n \in Node |-> Follower(0, Nobody)]
        /\ msgs = {}
        /\ down = Nobody
        /\ crashes = 0
        /\ led = {}

Step(n, s, sent) == /\ node' = [node EXCEPT ![n] = s]
                    /\ msgs' = msgs \cup sent
                    /\ led' = IF s.leader = n THEN led \cup {<<s.term, n>>} ELSE led
                    /\ UNCHANGED <<down, crashes>>

\* Like the actions below, it is enabled only if it changes something.
Answer(m, n, type, t) == LET answer == Message(type, t, n, m.from)
                         IN /\ answer \notin msgs
                            /\ msgs' = msgs \cup {answer}
                            /\ UNCHANGED <<node, down, crashes, led>>

Stand(n) == LET t == node[n].term + 1
            IN /\ t <= Terms
               /\ Step(n, [Follower(t, n) EXCEPT !.votes = {n}], {Message("request", t, n, Nobody)})

Timeout(n) ==
  LET s == node[n]
  IN IF s.leader = n
     THEN PreVote /\ Step(n, IF IsMajority(s.backers) THEN [s EXCEPT !.backers = {n}] ELSE Leaderless(s), {})
     ELSE IF PreVote
          THEN s.backers # {n} /\ Step(n, [Leaderless(s) EXCEPT !.backers = {n}], {Message("poll", s.term, n, Nobody)})
          ELSE Stand(n)

Receive(n, m) ==
  LET s == node[n]
      t == m.term
  IN IF t < s.term
     THEN m.to = Nobody /\ Answer(m, n, "outdated", s.term)
     ELSE CASE m.type = "request" ->
                 /\ IF t > s.term THEN TRUE ELSE s.votedFor = Nobody
                 /\ Step(n, IF t > s.term THEN Follower(t, m.from) ELSE [s EXCEPT !.votedFor = m.from, !.backers = {}],
                         {Message("vote", t, n, m.from)})
            [] m.type = "vote" ->
                 /\ s.votes # {} /\ m.from \notin s.votes
                 /\ IF IsMajority(s.votes \cup {m.from})
                    THEN Step(n, [Leaderless(s) EXCEPT !.leader = n, !.backers = IF PreVote THEN {n} ELSE {}],
                              {Message("heartbeat", t, n, Nobody)})
                    ELSE Step(n, [s EXCEPT !.votes = @ \cup {m.from}], {})
            [] m.type = "heartbeat" ->
                 /\ IF t > s.term THEN TRUE ELSE s.leader # m.from
                 /\ Step(n, [Follower(t, IF t > s.term THEN Nobody ELSE s.votedFor) EXCEPT !.leader = m.from],
                         IF PreVote THEN {Message("following", t, n, m.from)} ELSE {})
            [] m.type = "outdated" -> t > s.term /\ Step(n, Follower(t, Nobody), {})
            [] m.type = "poll" -> s.leader = Nobody /\ Answer(m, n, "would-vote", t)
            [] OTHER ->
                 /\ t = s.term /\ s.backers # {} /\ m.from \notin s.backers /\ ~IsMajority(s.backers)
                 /\ (s.leader = n) = (m.type = "following")
                 /\ IF s.leader # n /\ IsMajority(s.backers \cup {m.from})
                    THEN Stand(n)
                    ELSE Step(n, [s EXCEPT !.backers = @ \cup {m.from}], {})

Deliver == \E m \in msgs : \E n \in (IF m.to = Nobody THEN Node \ {m.from} ELSE {m.to}) :
             n # down /\ Receive(n, m)

Crash(n) == /\ crashes < Restarts /\ down = Nobody
            /\ down' = n /\ crashes' = crashes + 1
            /\ node' = [node EXCEPT ![n] = Leaderless(@)]
            /\ UNCHANGED <<msgs, led>>

Recover == down # Nobody /\ down' = Nobody /\ UNCHANGED <<node, msgs, crashes, led>>

Next == Deliver \/ Recover \/ \E n \in Node : Crash(n) \/ (n # down /\ Timeout(n))
OnePerTerm == \A a, b \in led : a[1] = b[1] => a = b

\* As an invariant, where the nodes are numbers and Nobody is 3: prints the tuples as raft.pml does.
Mask(nodes) == LET Bit(n) == IF n \in nodes THEN 2 ^ n ELSE 0 IN Bit(0) + Bit(1) + Bit(2)
Words(n) == LET Word(value) == " " \o ToString(value)
                s == node[n]
            IN IF n \notin Node THEN ""
               ELSE Word(IF n = down THEN 0 ELSE 1) \o Word(s.term) \o Word(s.votedFor) \o Word(Mask(s.votes))
                    \o Word(s.leader) \o (IF PreVote THEN Word(Mask(s.backers)) ELSE "")
Report == PrintT("tuple" \o Words(0) \o Words(1) \o Words(2))
=============================================================================
