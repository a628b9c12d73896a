"""Two nodes draw until their numbers differ, in the bare protocol. Each argument adds a feature
or a mistake."""

import json
import sys
from typing import Any

MODES = sys.argv[1:]
DECLARES = {
    "network": "complete",
    "starts": "all",
    "parameters": {"range": 2},
    "properties": {"small": "always", "won": "eventually", "drew-one": "sometimes"},
}


def ask(question: dict[str, Any]) -> Any:
    print(json.dumps(question), flush=True)
    return json.loads(sys.stdin.readline())


def holds(line: dict[str, Any]) -> bool:
    live = [node for node in line["nodes"] if node["live"]]
    if line["name"] == "won":
        return any(node["leader"] == node["id"] for node in live)
    draws = [node["state"]["mine"] or 0 for node in live]
    return max(draws) < 2 if line["name"] == "small" else 1 in draws


class Node:
    def __init__(self, init: dict[str, Any]) -> None:
        self.id, self.peer = init["id"], init["peers"][0]
        self.range = init.get("parameters", DECLARES["parameters"])["range"]
        self.mine: int | None = None
        self.theirs: list[int] = []
        self.unlucky = "init" in MODES and ask({"choose": 3})["value"] == 2

    def draw(self, reply: dict[str, Any]) -> None:
        value = ask({"choose": self.range, "sampled": "sampled" in MODES})["value"]
        self.mine = 0 if "stuck" in MODES else value
        reply.setdefault("send", []).append({"port": 0, "message": self.mine})

    def handle(self, line: dict[str, Any]) -> dict[str, Any]:
        reply: dict[str, Any] = {}
        if line["type"] == "start":
            reply["set"] = {"wait": [150, 300]}
        elif line["type"] == "timeout":
            if "clock" in MODES and ask({"clock": True, "at": "lottery.py:1"})["now"] >= 150:
                self.unlucky = "late" in MODES
            if "escape" in MODES:
                return {"escaped": "lottery.py:2: started a thread"}
            self.draw(reply)
        elif line["type"] == "receive":
            self.theirs.append(line["message"])
        while self.mine is not None and self.theirs:
            theirs = self.theirs.pop(0)
            if theirs == self.mine:
                self.draw(reply)
            else:
                reply["leader"] = self.id if self.mine > theirs or self.unlucky else self.peer
        return reply | {
            "state": [self.mine, self.theirs, self.unlucky],
            "view": {"mine": self.mine},
        }


while text := sys.stdin.readline():
    line = json.loads(text)
    if line["type"] == "init":
        node = Node(line)
        answer = node.handle(line) | {"declares": DECLARES}
    else:
        answer = {"holds": holds(line)} if line["type"] == "property" else node.handle(line)
    print(json.dumps(answer), flush=True)
