"""Raft's election (Ongaro and Ousterhout), with the term and the vote on disk.

./hustings check --program 'python3 examples/python/raft.py'
./hustings conform raft --program 'python3 examples/python/raft.py'
"""

import sys
from pathlib import Path

# Outside the checkout, put hustings.py beside this file instead.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "adapters"))

import hustings  # noqa: E402


class Raft(hustings.Node):
    declares = {"leadership": "per-term", "network": "complete"}

    def setup(self):
        self.term, self.voted_for = self.stored or (0, None)
        self.votes = []

    def on_start(self):
        self.wait()

    def on_timeout(self, name):
        if name == "heartbeat":
            self.broadcast({"type": "heartbeat", "term": self.term})
        else:
            self.stand()

    def on_message(self, message, sender):
        kind, term = message["type"], message["term"]
        if term > self.term:
            self.enter(term)
        if term < self.term:
            if kind in ("request-vote", "heartbeat"):
                self.send(sender, {"type": "outdated", "term": self.term})
        elif kind == "request-vote" and self.voted_for in (None, sender):
            self.save(term, sender)
            self.send(sender, {"type": "vote", "term": term})
            self.wait()
        elif kind == "vote" and self.candidate:
            self.count(sender)
        elif kind == "heartbeat":
            self.follow(sender)
            self.wait()

    def stand(self):
        self.save(self.term + 1, self.id)
        self.follow(None)
        self.candidate = True
        self.broadcast({"type": "request-vote", "term": self.term, "log": 0})  # all logs are empty
        self.wait()
        self.count(self.id)

    def count(self, voter):
        self.votes = sorted({*self.votes, voter})
        if 2 * len(self.votes) > len(self.members):
            self.lead()

    def lead(self):
        self.follow(self.id)
        self.cancel_timer("election")
        self.set_periodic("heartbeat", 50)
        self.broadcast({"type": "heartbeat", "term": self.term})

    def enter(self, term):
        """Becomes a follower in a later term."""
        if self.leader == self.id:
            self.cancel_timer("heartbeat")
            self.wait()
        self.save(term, None)
        self.follow(None)

    def follow(self, leader):
        self.leader, self.candidate, self.votes = leader, False, []

    def save(self, term, voted_for):
        self.term, self.voted_for = term, voted_for
        self.stored = [term, voted_for]

    def wait(self):
        """Waits for a leader for a random while, so that one candidate gets ahead."""
        self.set_timer("election", 100, 150)


if __name__ == "__main__":
    hustings.run(Raft)
