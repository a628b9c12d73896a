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


def play(case, program):
    init, leader = case["steps"][0]["input"], None
    down = set(init.get("down", []))
    for step in case["steps"]:
        given, expected = step["input"], step["expected"]
        if given["type"] in ("link-down", "link-up"):
            down ^= {given["port"]}
        print(json.dumps(given), file=program.stdin, flush=True)
        reply = json.loads(program.stdout.readline())
        leader = reply.get("leader", leader)
        sent = [send for send in sends(reply, init["peers"]) if send["port"] not in down]
        if (sent, leader) != (expected["send"], expected["leader"]):
            sys.exit(
                f"{case['scope']}\nid {init['id']}, on {json.dumps(given)}\n"
                f"expected {json.dumps(expected)}\ngot      {json.dumps(reply)}"
            )


def main(path, *command):
    with open(path, encoding="utf-8") as file:
        vectors = json.load(file)
    if vectors["version"] != 1:
        sys.exit(f"{path} is not of version 1")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as program:
        for case in vectors["cases"]:
            play(case, program)
    print(f"{len(vectors['cases'])} cases passed")


main(*sys.argv[1:])
