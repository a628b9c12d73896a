"""Chang and Roberts' ring election.

./hustings check --program 'python3 examples/python/chang_roberts.py' --like chang-roberts
"""

import sys
from pathlib import Path

# Outside the checkout, put hustings.py beside this file instead.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "adapters"))

import hustings  # noqa: E402


class ChangRoberts(hustings.Node):
    declares = {"network": "one-way-ring", "winner": "max"}

    def setup(self):
        self.participant = False

    def on_start(self):
        self.send(self.successor, {"type": "token", "id": self.id})
        self.participant = True

    def on_message(self, message, sender):
        other = message["id"]
        if message["type"] == "elected":
            if other != self.id:
                self.follow(other)
        elif other > self.id:
            self.send(self.successor, message)
        elif other < self.id and not self.participant:
            self.on_start()
        elif other == self.id and self.leader is None:
            print(f"{self.id} has won")
            self.follow(self.id)
        self.participant = True

    def follow(self, leader):
        self.leader = leader
        self.send(self.successor, {"type": "elected", "id": leader})


hustings.run(ChangRoberts)
