// What the checks of etcd's raft find, shown again with the library alone, on its own ticks and
// its own random timeouts.
package alone

import (
	"io"
	"log"
	"testing"

	"go.etcd.io/etcd/raft"
	pb "go.etcd.io/etcd/raft/raftpb"
)

const electionTicks = 10

type cluster struct {
	config raft.Config
	nodes  [4]*raft.RawNode // by id, from 1
	disks  [4]*raft.MemoryStorage
	lost   func(m pb.Message) bool
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func start(preVote, checkQuorum bool) *cluster {
	c := &cluster{lost: func(pb.Message) bool { return false }}
	c.config = raft.Config{
		ElectionTick: electionTicks, HeartbeatTick: 1, MaxSizePerMsg: 1 << 20, MaxInflightMsgs: 256,
		PreVote: preVote, CheckQuorum: checkQuorum,
		Logger: &raft.DefaultLogger{Logger: log.New(io.Discard, "", 0)},
	}
	members := pb.SnapshotMetadata{Index: 1, ConfState: pb.ConfState{Voters: []uint64{1, 2, 3}}}
	for id := uint64(1); id <= 3; id++ {
		c.disks[id] = raft.NewMemoryStorage()
		must(c.disks[id].ApplySnapshot(pb.Snapshot{Metadata: members}))
		c.restart(id)
	}
	return c
}

func (c *cluster) restart(id uint64) {
	config := c.config
	config.ID, config.Storage = id, c.disks[id]
	node, err := raft.NewRawNode(&config)
	must(err)
	c.nodes[id] = node
}

// settle delivers messages until there are none.
func (c *cluster) settle() {
	for id := 1; id <= 3; id++ {
		if !c.nodes[id].HasReady() {
			continue
		}
		ready := c.nodes[id].Ready()
		must(c.disks[id].Append(ready.Entries))
		must(c.disks[id].SetHardState(c.nodes[id].BasicStatus().HardState))
		c.nodes[id].Advance(ready)
		for _, m := range ready.Messages {
			if !c.lost(m) {
				must(c.nodes[m.To].Step(m))
			}
		}
		id = 0
	}
}

func (c *cluster) elect(id uint64) {
	must(c.nodes[id].Campaign())
	c.settle()
}

func (c *cluster) run(ticks int) {
	for ; ticks > 0; ticks-- {
		for _, node := range c.nodes[1:] {
			node.Tick()
			c.settle()
		}
	}
}

func (c *cluster) leads(id int, term uint64) bool {
	status := c.nodes[id].BasicStatus()
	return status.RaftState == raft.StateLeader && status.Term == term
}

func TestAVoteThatIsNotStoredGivesATermTwoLeaders(t *testing.T) {
	for _, forgets := range []bool{false, true} {
		c := start(false, false)
		c.lost = func(m pb.Message) bool { return m.Type == pb.MsgApp || m.From+m.To == 1+2 }
		c.elect(1)
		if state, _, _ := c.disks[3].InitialState(); forgets {
			state.Vote = raft.None
			must(c.disks[3].SetHardState(state))
		}
		c.restart(3)
		c.elect(2)
		if !c.leads(1, 1) || c.leads(2, 1) != forgets {
			t.Errorf("forgets: %v; 1 leads: %v; 2 leads: %v", forgets, c.leads(1, 1), c.leads(2, 1))
		}
	}
}

func TestACutLinkUnseatsTheLeaderWithoutCheckQuorum(t *testing.T) {
	for _, options := range [][2]bool{{false, false}, {true, false}, {false, true}, {true, true}} {
		c := start(options[0], options[1])
		c.elect(1)
		c.lost = func(m pb.Message) bool { return m.From+m.To == 1+2 }
		c.run(100 * electionTicks)
		if lead := c.nodes[3].BasicStatus().Lead; (lead == 1) != options[1] {
			t.Errorf("options %v: node 3 follows %d", options, lead)
		}
	}
}

func TestANodeThatCannotHearRaisesEveryonesTermForEver(t *testing.T) {
	c := start(false, false)
	c.elect(1)
	c.lost = func(m pb.Message) bool { return m.To == 2 }
	c.run(200 * electionTicks)
	if term := c.nodes[3].BasicStatus().Term; term < 100 {
		t.Errorf("the term is only %d", term)
	}
}

func TestALeaderThatCannotHearStaysWithoutCheckQuorum(t *testing.T) {
	for _, checkQuorum := range []bool{false, true} {
		c := start(true, checkQuorum)
		c.elect(1)
		c.lost = func(m pb.Message) bool { return m.To == 1 }
		c.run(100 * electionTicks)
		if lead := c.nodes[2].BasicStatus().Lead; lead == raft.None || (lead == 1) == checkQuorum {
			t.Errorf("CheckQuorum: %v; node 2 follows %d", checkQuorum, lead)
		}
	}
}
