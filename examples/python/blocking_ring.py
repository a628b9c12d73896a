"""Peterson's ring election, as one function that blocks on receive().

./hustings check --program 'python3 examples/python/blocking_ring.py'
"""

import sys
from pathlib import Path

# Outside the checkout, put hustings.py beside this file instead.
sys.path.append(str(Path(__file__).resolve().parent.parent.parent / "adapters"))

import hustings  # noqa: E402


def elect(node):
    mine = node.id
    while True:
        node.send(node.successor, ["id", mine])
        (kind, first), _ = node.receive()
        if first == mine:
            node.leader = mine
            node.send(node.successor, ["elected", mine])
            return
        node.send(node.successor, ["id", first])
        (kind, second), _ = node.receive()
        if first < max(mine, second):
            break
        mine = first
    while kind != "elected":
        (kind, value), _ = node.receive()
        node.send(node.successor, [kind, value])
    node.leader = value


hustings.run(elect, declares={"network": "one-way-ring", "winner": "max"})
