"""Al-Refai and Alraba'nah's election for hive networks, with the repairs in docs/hive.md.

./hustings check --program 'python3 examples/python/hive.py' --like hive
"""

import sys
from functools import cache
from pathlib import Path

# Outside the checkout, put hustings.py beside this file instead.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "adapters"))

import hustings  # noqa: E402

VERTICAL = 4


def across(place, link):
    """Where link 1, 2 or 3 leads from an (x, y, z)."""
    step = 1 if sum(place) == 1 else -1
    return tuple(value + step * (axis == link) for axis, value in enumerate(place, 1))


def neighbours(place):
    return {across(place, link): link for link in (1, 2, 3)}


@cache
def rings(size):
    """Each ring's places by its number, found by walking round its rhombus from the gather node."""

    def on_border(ring, place):
        x, y, z = place
        xs, ys = (ring - size, ring), (1 - ring, size + 1 - ring)
        inside = xs[0] <= x <= xs[1] and ys[0] <= y <= ys[1] and 1 - size <= z <= size
        return inside and (x in xs or y in ys)

    found = {}
    for ring in range(1, size + 1):
        gather = (ring, 1 - ring, 1)
        walk = [gather, across(gather, 3)]
        while len(walk) < 8 * size - 2:
            (onward,) = (p for p in neighbours(walk[-1]) if p != walk[-2] and on_border(ring, p))
            walk.append(onward)
        found[ring] = walk
    return found


@cache
def span(size, wave):
    """A wave's targets in one layer, and the places between them."""
    targets = [walk[wave] for walk in rings(size).values()]
    between = (neighbours(a).keys() & neighbours(b).keys() for a, b in zip(targets, targets[1:]))
    return set(targets).union(*between)


def larger(*ids):
    return max((each for each in ids if each is not None), default=None)


class Hive(hustings.Node):
    declares = {"network": "hive", "winner": "max", "lateStarts": True}

    def setup(self):
        at, lattice = self.init["coordinates"], self.init["lattice"]
        self.place, self.layer, self.size = (at["x"], at["y"], at["z"]), at["v"], lattice["size"]
        self.rings = rings(self.size)
        self.home = min(ring for ring, walk in self.rings.items() if self.place in walk)
        self.gathers = next((r for r, walk in self.rings.items() if walk[0] == self.place), None)
        self.waves = set()
        self.best = None
        self.arcs = {"forward": len(self.rings[1]), "backward": 0}
        self.awaited = self.sources(0 if lattice["shape"] == "honeycomb" else self.size - 1)

    def sources(self, top):
        """The results that this node must have before it passes its own on."""
        wanted = {
            "ring": self.gathers is not None,
            "outer": self.gathers is not None and self.gathers < self.size,
            "above": self.gathers == 1 and 0 <= self.layer < top,
            "below": self.gathers == 1 and -top < self.layer <= 0,
        }
        return {source for source, needed in wanted.items() if needed}

    def snapshot(self):
        if self.leader is not None:
            return "decided"
        arcs = self.arcs if "ring" in self.awaited else None
        return {"waves": self.waves, "best": self.best, "arcs": arcs, "awaited": self.awaited}

    def on_start(self):
        if self.leader is None:
            self.inform(self.rings[self.home].index(self.place))

    def on_message(self, message, sender):
        if self.leader is not None:
            return
        kind, link = message["type"], self.init["links"][self.port]
        if kind == "inform":
            self.inform(message["wave"])
        elif kind == "election":
            self.election(message)
        elif kind == "elected":
            self.decide(message["id"], self.port)
        elif self.gathers is None:
            onward = 2 if kind == "ring-result" else VERTICAL if link == 1 else 1
            self.send_by(onward, message)
        elif kind == "ring-result":
            self.collect("outer", message["best"])
        else:
            from_above = self.layer > 0 or (self.layer == 0 and link == 1)
            self.collect("above" if from_above else "below", message["best"])

    def inform(self, wave):
        if wave in self.waves:
            return
        self.waves.add(wave)
        for port, link in enumerate(self.init["links"]):
            far = across(self.place, link) if link < VERTICAL else self.place
            if port != self.port and link in (1, 2, VERTICAL) and far in span(self.size, wave):
                self.send_on(port, {"type": "inform", "wave": wave})
        for ring, walk in self.rings.items():
            if walk[wave] == self.place:
                self.candidate = True
                for direction in ("forward", "backward") if wave else ("forward",):
                    arc = {"type": "election", "ring": ring, "direction": direction, "origin": wave}
                    self.pass_along({**arc, "best": self.own_id(ring)})

    def election(self, arc):
        best = larger(arc["best"], self.own_id(arc["ring"]))
        if self.gathers != arc["ring"]:
            self.pass_along({**arc, "best": best})
        elif "ring" in self.awaited:
            furthest = min if arc["direction"] == "forward" else max
            self.arcs[arc["direction"]] = furthest(self.arcs[arc["direction"]], arc["origin"])
            self.best = larger(self.best, best)
            if self.arcs["forward"] <= self.arcs["backward"]:
                self.collect("ring", best)

    def own_id(self, ring):
        return self.id if ring == self.home and not self.init.get("failed") else None

    def pass_along(self, arc):
        walk = self.rings[arc["ring"]]
        step = 1 if arc["direction"] == "forward" else -1
        onward = walk[(walk.index(self.place) + step) % len(walk)]
        self.send_by(neighbours(self.place)[onward], arc)

    def collect(self, source, best):
        if source not in self.awaited:
            return
        self.awaited.remove(source)
        self.best = larger(self.best, best)
        if self.awaited:
            return
        if self.gathers > 1:
            self.send_by(1, {"type": "ring-result", "best": self.best})
        elif self.layer == 0:
            self.decide(self.best, None)
        else:
            climbs = (sum(self.place) + self.layer) % 2 == 1
            inward = climbs == (self.layer < 0)
            self.send_by(VERTICAL if inward else 1, {"type": "layer-result", "best": self.best})

    def decide(self, leader, from_port):
        self.leader, self.candidate = leader, False
        self.broadcast({"type": "elected", "id": leader}, except_port=from_port)

    def send_by(self, link, message):
        self.send_on(self.init["links"].index(link), message)


hustings.run(Hive)
