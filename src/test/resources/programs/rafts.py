"""The example's Raft with one change, which the argument names."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[4] / "examples" / "python"))

from raft import Raft, hustings  # noqa: E402


class FixedTimeouts(Raft):
    def wait(self):
        self.set_timer("election", 100)


class VoteNotStored(Raft):
    def save(self, term, voted_for):
        super().save(term, voted_for)
        self.stored = [term, None]


class OldVoteCounted(Raft):
    def on_message(self, message, sender):
        if message["type"] == "vote" and message["term"] < self.term and self.candidate:
            self.count(sender)
        else:
            super().on_message(message, sender)


class VoteCountedTwice(Raft):
    def count(self, voter):
        self.votes = sorted([*self.votes, voter])
        if 2 * len(self.votes) > len(self.members):
            self.lead()


class Loyal(Raft):
    """A node that has a leader ignores candidates, whose terms then rise for ever."""

    def on_message(self, message, sender):
        if message["type"] != "request-vote" or self.leader is None:
            super().on_message(message, sender)


class PreVote(Raft):
    """Polls before it stands. A node that has a leader says no."""

    def setup(self):
        super().setup()
        self.backers = []

    def on_timeout(self, name):
        if name == "election":
            self.follow(None)
            self.backers = [self.id]
            self.broadcast({"type": "poll", "term": self.term})
            self.wait()
        else:
            super().on_timeout(name)

    def on_message(self, message, sender):
        kind, term = message["type"], message["term"]
        if kind == "poll":
            if term < self.term:
                self.send(sender, {"type": "outdated", "term": self.term})
            elif self.leader is None:
                self.send(sender, {"type": "would-vote", "term": term})
        elif kind == "would-vote":
            if term == self.term and self.backers and self.leader is None:
                self.backers = sorted({*self.backers, sender})
                if self.is_backed():
                    self.stand()
        else:
            super().on_message(message, sender)

    def is_backed(self):
        return 2 * len(self.backers) > len(self.members)

    def follow(self, leader):
        super().follow(leader)
        self.backers = []


class StepsDown(PreVote):
    """Pre-vote, and a leader that no majority has answered for a while resigns."""

    def on_timeout(self, name):
        if name != "quorum":
            super().on_timeout(name)
        elif self.is_backed():
            self.watch()
        else:
            self.follow(None)
            self.cancel_timer("heartbeat")
            self.wait()

    def on_message(self, message, sender):
        kind, term = message["type"], message["term"]
        if kind != "following":
            super().on_message(message, sender)
            if kind == "heartbeat" and term == self.term:
                self.send(sender, {"type": "following", "term": term})
        elif term == self.term and self.leader == self.id and not self.is_backed():
            self.backers = sorted({*self.backers, sender})

    def lead(self):
        super().lead()
        self.watch()

    def follow(self, leader):
        super().follow(leader)
        self.cancel_timer("quorum")

    def watch(self):
        self.backers = [self.id]
        self.set_timer("quorum", 100)


hustings.run(globals()[sys.argv[1]])
