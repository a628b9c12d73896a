"""A correct ring election in MPI style: the next node is (rank + 1) mod size."""
import hustings


class Rank(hustings.Node):
    declares = {"starts": "all"}

    def tell(self, m):
        self.send((self.id + 1) % len(self.members), m)

    def on_start(self):
        self.tell(["token", self.id])

    def on_message(self, m, sender):
        kind, who = m
        if kind == "won":
            self.leader = who
        if kind == "token" and who == self.id:
            self.tell(["won", who])
        elif who > self.id:
            self.tell(m)


hustings.run(Rank)
