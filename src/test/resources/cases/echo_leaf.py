"""Echo for any connected graph. A lone node never wins, unless given `alone`;
a leaf never answers its parent, unless given `leaf`."""
import hustings
import sys


class N(hustings.Node):
    declares = {"network": "connected", "winner": "max"}

    def setup(self):
        self.wave = None
        self.parent = None
        self.got = 0

    def on_start(self):
        self.wave = self.id
        self.broadcast(["wave", self.id])
        if "alone" in sys.argv and not self.peers:
            self.leader = self.id

    def on_message(self, m, sender):
        kind, w = m
        if kind == "leader":
            if self.leader is None:
                self.leader = w
                self.broadcast(m, self.port)
            return
        if self.wave is None and w < self.id:
            self.on_start()
        if self.wave is None or w > self.wave:
            self.wave, self.parent, self.got = w, self.port, 1
            self.broadcast(m, self.port)
            if "leaf" in sys.argv and len(self.peers) == 1:
                self.send_on(self.parent, m)
        elif w == self.wave:
            self.got += 1
            if self.got == len(self.peers):
                if w == self.id:
                    self.leader = w
                    self.broadcast(["leader", w])
                else:
                    self.send_on(self.parent, m)


hustings.run(N)
