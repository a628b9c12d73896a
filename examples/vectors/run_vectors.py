"""Plays test vectors to a program that speaks the protocol. It needs no Java.

python3 run_vectors.py VECTORS COMMAND...
"""

import json
import subprocess
import sys


def sends(reply, peers):
    """The messages by port. Of several ports that face one neighbour, "to" means the last."""
    ports = {peer: port for port, peer in enumerate(peers)}
    addressed = [
        {"port": send["port"] if "port" in send else ports[send["to"]], "message": send["message"]}
        for send in reply.get("send", [])
    ]
    return sorted(addressed, key=lambda send: send["port"])


def ask(program, line):
    print(json.dumps(line), file=program.stdin, flush=True)
    return json.loads(program.stdout.readline())


def play(case, program):
    stored = None
    for step in case["steps"]:
        given, expected = step["input"], step["expected"]
        if given["type"] == "init":  # any but the first is a restart
            init, leader, term, down = given, None, 0, set(given.get("down", []))
            given = given if stored is None else {**given, "stored": stored}
        if given["type"] in ("link-down", "link-up"):
            down ^= {given["port"]}
        reply = ask(program, given)
        while reply == {"choose": 1}:
            reply = ask(program, {"type": "chosen", "value": 0})
        leader = reply.get("leader", leader)
        term, stored = reply.get("term", term), reply.get("stored", stored)
        sent = [send for send in sends(reply, init["peers"]) if send["port"] not in down]
        got = {"choose": reply["choose"]} if "choose" in reply else {"send": sent, "leader": leader}
        if "term" in expected:
            got["term"] = term
        if any(expected.get(field) != value for field, value in got.items()):
            sys.exit(
                f"{case['scope']}\nid {init['id']}, on {json.dumps(given)}\n"
                f"expected {json.dumps(expected)}\ngot      {json.dumps(reply)}"
            )


def main(path, *command):
    try:
        with open(path, encoding="utf-8-sig") as file:
            vectors = json.load(file)
    except (OSError, ValueError) as error:
        sys.exit(f"cannot read {path}: {error}")
    if not isinstance(vectors, dict) or vectors.get("version") != 1 or "cases" not in vectors:
        sys.exit(f"{path} does not hold test vectors of version 1")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as program:
        for case in vectors["cases"]:
            play(case, program)
    print(f"{len(vectors['cases'])} cases passed")


main(*sys.argv[1:])
