"""Chang-Roberts on the bare protocol: ring.py VARIANT [stateless|counting].

Every variant but those in CORRECT has one mistake.
"""

import json
import sys

CORRECT = ["correct", "minimum", "renamed", "by-id", "indexed", "wary"]
MISTAKES = [
    "text",
    "indexed-text",
    "consecutive",
    "zero-is-none",
    "32-bit",
    "endless",
    "forgetful-followers",
    "never-stands",
    "late-clears",
    "counts-twice",
    "never-drops",
]
VARIANT = sys.argv[1]
if VARIANT not in CORRECT + MISTAKES:
    sys.exit(f"unknown variant {VARIANT}")
TOKEN, ELECTED = ("probe", "winner") if VARIANT == "renamed" else ("token", "elected")


def rank(number):
    if VARIANT in ("text", "indexed-text"):
        return str(number)
    if VARIANT == "32-bit":
        return number & 0xFFFFFFFF
    return -number if VARIANT == "minimum" else number


class Node:
    def __init__(self, init):
        self.id, self.size = init["id"], len(init["members"])
        self.address = {"to": init["peers"][1]} if VARIANT == "by-id" else {"port": 1}
        self.awake, self.leader, self.laps, self.beaten = False, None, 0, False
        self.outbox, self.inputs = [], 0
        if VARIANT.startswith("indexed") and self.id >= self.size:
            raise IndexError("ids must run from 0 to N-1")

    def send(self, kind, number):
        self.outbox.append({**self.address, "message": {"type": kind, "id": number}})

    def start(self):
        self.send(TOKEN, self.id)

    def token(self, other):
        if VARIANT == "zero-is-none" and not other:
            return
        if VARIANT == "late-clears" and other != self.id:
            self.leader = None
        if rank(other) > rank(self.id):
            self.send(TOKEN, other)
            self.beaten = VARIANT == "never-drops"
        elif rank(other) < rank(self.id):
            if not self.awake and VARIANT != "never-stands":
                self.start()
            if VARIANT == "never-drops":
                self.send(TOKEN, other)
        elif VARIANT == "consecutive" and self.id not in (self.size - 1, self.size):
            return
        elif self.leader is None and not self.beaten:
            self.leader = self.id
            self.send(ELECTED, self.id)

    def elected(self, other):
        if VARIANT == "wary" and not self.awake:
            raise AssertionError("an announcement cannot come before the first token")
        if other != self.id or VARIANT == "endless":
            self.send(ELECTED, other)
            if VARIANT != "forgetful-followers":
                self.leader = other

    def receive(self, message):
        (self.token if message["type"] == TOKEN else self.elected)(message["id"])
        if VARIANT == "counts-twice" and message["id"] == self.id:
            # Its id comes home twice in an election, so a third time is taken for the next one.
            self.laps = min(self.laps + 1, 3)
            self.leader = self.id if self.laps < 3 else None


for line in sys.stdin:
    request = json.loads(line)
    if request["type"] == "init":
        node = Node(request)
    elif request["type"] == "start":
        node.start()
        node.awake = True
    elif request["type"] == "receive":
        node.receive(request["message"])
        node.awake = True
    reply = {"send": node.outbox, "leader": node.leader}
    node.outbox = []
    if "stateless" not in sys.argv:
        reply["state"] = [node.awake, node.laps, node.beaten]
    if "counting" in sys.argv:
        node.inputs += 1
        reply["state"].append(node.inputs)
    print(json.dumps(reply), flush=True)
