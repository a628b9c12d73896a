"""Nodes that elect nobody, and only show what `init` and its reply carry."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[4] / "adapters"))

import hustings  # noqa: E402


class Roles(hustings.Node):
    """The lowest id is the only voter, and the highest the only one to stand."""

    declares = {"quorum": True, "leadership": "eventual", "network": "complete"}

    def setup(self):
        self.votes = self.id == self.members[0]
        self.stands = self.id == self.members[-1]

    def on_start(self):
        pass


class Links(hustings.Node):
    """Notes whether it has come back with a disk, and found a link down."""

    def setup(self):
        self.alone = self.stored is not None and "down" in self.init
        self.told = False

    def on_start(self):
        self.stored = 1
        self.told = self.alone


if sys.argv[1] == "roles":
    hustings.run(Roles)
else:
    hustings.always("never-alone", lambda nodes: not any(node.told for node in nodes))
    hustings.run(Links)
