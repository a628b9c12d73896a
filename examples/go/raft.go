// Raft's election (Ongaro and Ousterhout), with the term and the vote on disk.
//
//	go build -o node examples/go/*.go && ./hustings check --program ./node
package main

type Message struct {
	Type string `json:"type"`
	Term int    `json:"term"`
}

type Disk struct{ Term, Vote int }

type Raft struct {
	HustingsNode
	vote  int
	votes map[int]bool
}

func (n *Raft) Setup() {
	disk := Disk{Vote: hustings.None}
	n.Load(&disk)
	n.Term, n.vote = disk.Term, disk.Vote
}

func (n *Raft) OnStart() { n.wait() }

func (n *Raft) OnTimeout(name string) {
	if name == "heartbeat" {
		n.Broadcast(Message{"heartbeat", n.Term})
		return
	}
	n.save(n.Term+1, n.ID)
	n.Leader, n.Candidate, n.votes = hustings.None, true, map[int]bool{}
	n.Broadcast(Message{"request", n.Term})
	n.wait()
	n.count(n.ID)
}

func (n *Raft) OnMessage(m Message, sender int) {
	if m.Term > n.Term {
		if n.Leader == n.ID {
			n.CancelTimer("heartbeat")
			n.wait()
		}
		n.save(m.Term, hustings.None)
		n.follow(hustings.None)
	}
	switch {
	case m.Term < n.Term:
		if m.Type == "request" || m.Type == "heartbeat" {
			n.Send(sender, Message{"outdated", n.Term})
		}
	case m.Type == "request" && (n.vote == hustings.None || n.vote == sender):
		n.save(n.Term, sender)
		n.Send(sender, Message{"vote", n.Term})
		n.wait()
	case m.Type == "vote" && n.Candidate:
		n.count(sender)
	case m.Type == "heartbeat":
		n.follow(sender)
		n.wait()
	}
}

func (n *Raft) count(voter int) {
	if n.votes[voter] = true; 2*len(n.votes) > len(n.Members) {
		n.follow(n.ID)
		n.CancelTimer("election")
		n.SetPeriodic("heartbeat", 50)
		n.Broadcast(Message{"heartbeat", n.Term})
	}
}

func (n *Raft) follow(leader int) { n.Leader, n.Candidate, n.votes = leader, false, nil }

func (n *Raft) save(term, vote int) {
	n.Term, n.vote = term, vote
	n.Store(Disk{term, vote})
}

func (n *Raft) wait() { n.SetTimer("election", 100, 150) }

func main() {
	hustings.Always("leader-voted-for-itself", func(nodes []*Raft) bool {
		for _, n := range nodes {
			if n.Leader == n.ID && n.vote != n.ID {
				return false
			}
		}
		return true
	})
	hustings.Run(new(Raft), map[string]any{"leadership": "per-term", "network": "complete"})
}
