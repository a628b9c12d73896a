// etcd's raft, unmodified, through RawNode. See docs/existing-code.md.
package main

import (
	"io"
	"log"
	"reflect"

	"go.etcd.io/etcd/raft"
	pb "go.etcd.io/etcd/raft/raftpb"
)

const (
	tick          = 50 // a leader beats on every tick
	electionTicks = 2  // the fewest that the library allows: a follower waits for 2 or 3
)

// disk is what the library asks to have stored before its messages are sent.
type disk struct {
	pb.HardState
	Entries []pb.Entry `json:"entries,omitempty"`
}

// message is a pb.Message with its type in words. Nothing here compacts a log, reads an index or
// hands over the lead, so it never has a snapshot or a context.
type message struct {
	Type       string     `json:"type"`
	Term       uint64     `json:"term"`
	LogTerm    uint64     `json:"logTerm,omitempty"`
	Index      uint64     `json:"index,omitempty"`
	Entries    []pb.Entry `json:"entries,omitempty"`
	Commit     uint64     `json:"commit,omitempty"`
	Reject     bool       `json:"reject,omitempty"`
	RejectHint uint64     `json:"rejectHint,omitempty"`
}

// storage is of a cluster whose members never change.
type storage struct {
	*raft.MemoryStorage
	voters []uint64
}

func (s storage) InitialState() (pb.HardState, pb.ConfState, error) {
	state, _, err := s.MemoryStorage.InitialState()
	return state, pb.ConfState{Voters: s.voters}, err
}

// Etcd is one member. The library takes 0 for "nobody", so its ids are one more than ours.
type Etcd struct {
	HustingsNode
	node  *raft.RawNode
	store storage
}

func (n *Etcd) Setup() {
	var voters []uint64
	for _, id := range n.Members {
		voters = append(voters, uint64(id+1))
	}
	var from disk
	n.Load(&from)
	n.store = storage{raft.NewMemoryStorage(), voters}
	must(n.store.SetHardState(from.HardState))
	must(n.store.Append(from.Entries))
	node, err := raft.NewRawNode(&raft.Config{
		ID:              uint64(n.ID + 1),
		ElectionTick:    electionTicks,
		HeartbeatTick:   1,
		Storage:         n.store,
		MaxSizePerMsg:   1 << 20,
		MaxInflightMsgs: 256,
		PreVote:         n.is("pre-vote"),
		CheckQuorum:     n.is("check-quorum"),
		Logger:          &raft.DefaultLogger{Logger: log.New(io.Discard, "", 0)},
	})
	must(err)
	n.node, n.Term = node, int(from.Term)
}

func (n *Etcd) is(parameter string) bool { return n.Parameters[parameter] != 0 }

func (n *Etcd) OnStart() { n.flush() }

func (n *Etcd) OnMessage(m message, sender int) {
	must(n.node.Step(pb.Message{
		Type: pb.MessageType(pb.MessageType_value[m.Type]), From: uint64(sender + 1), To: uint64(n.ID + 1),
		Term: m.Term, LogTerm: m.LogTerm, Index: m.Index, Entries: m.Entries, Commit: m.Commit,
		Reject: m.Reject, RejectHint: m.RejectHint,
	}))
	n.flush()
}

// OnTimeout gives a leader each tick. The others get theirs in a batch when the wait is over: the
// library's own random source cannot be replaced, and so Hustings draws the wait from its range.
func (n *Etcd) OnTimeout(name string) {
	switch name {
	case "tick":
		n.node.Tick()
	case "lease":
		for n.elapsed() < electionTicks {
			n.node.TickQuiesced()
		}
		n.SetTimer("election", 0, (electionTicks-1)*tick)
	case "election":
		for !n.node.HasReady() {
			n.node.Tick()
		}
	}
	n.flush()
}

// elapsed is the library's count of ticks, which it clears whenever its wait begins again.
func (n *Etcd) elapsed() int64 {
	return reflect.ValueOf(n.node).Elem().FieldByName("raft").Elem().FieldByName("electionElapsed").Int()
}

// flush is the loop that the library's users write: store, send and advance.
func (n *Etcd) flush() {
	for n.node.HasReady() {
		ready := n.node.Ready()
		must(n.store.Append(ready.Entries))
		for _, m := range ready.Messages {
			n.Send(int(m.To)-1, message{
				m.Type.String(), m.Term, m.LogTerm, m.Index, m.Entries, m.Commit, m.Reject, m.RejectHint,
			})
		}
		n.node.Advance(ready)
	}
	status := n.node.BasicStatus()
	must(n.store.SetHardState(status.HardState))
	last, _ := n.store.LastIndex()
	saved := disk{HardState: status.HardState}
	saved.Entries, _ = n.store.Entries(1, last+1, 1<<20)
	if n.is("forget-vote") {
		saved.Vote = raft.None
	}
	n.Store(saved)

	led := n.Leader == n.ID
	n.Term, n.Leader = int(status.Term), int(status.Lead)-1
	n.Candidate = status.RaftState == raft.StateCandidate || status.RaftState == raft.StatePreCandidate
	if leads := n.Leader == n.ID; leads && !led {
		n.cancelTimers()
		n.SetPeriodic("tick", tick)
	} else if !leads && n.elapsed() == 0 {
		n.node.TickQuiesced() // So that the next clearing shows.
		n.cancelTimers()
		if n.is("check-quorum") && n.Leader != hustings.None {
			n.SetTimer("lease", electionTicks*tick) // Until then it ignores other candidates.
		} else {
			n.SetTimer("election", electionTicks*tick, (2*electionTicks-1)*tick)
		}
	}
}

func (n *Etcd) cancelTimers() {
	for _, name := range []string{"tick", "lease", "election"} {
		n.CancelTimer(name)
	}
}

// Snapshot is all that the library holds, its log included, but for its own draw. That only says
// how many ticks a batch has.
func (n *Etcd) Snapshot() any {
	return map[string]any{
		"role":    n.node.BasicStatus().RaftState.String(),
		"library": hustings.Digest(n.node, "randomizedElectionTimeout"),
	}
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	hustings.Run(new(Etcd), map[string]any{
		"leadership": "per-term",
		"network":    "complete",
		"parameters": map[string]int{"pre-vote": 0, "check-quorum": 0, "forget-vote": 0},
	})
}
