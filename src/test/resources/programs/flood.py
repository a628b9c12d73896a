"""Floods the largest id, on the bare protocol and with no state: flood.py rounds|timer|links.

rounds: decides after as many rounds as there are nodes.
timer:  decides when a timer, set in the reply to init, fires.
links:  waits to hear on each link that is up, which is right on a complete graph.
"""

import json
import sys

MODE = sys.argv[1]

for line in sys.stdin:
    request = json.loads(line)
    kind, reply = request["type"], {}
    if kind == "init":
        best, told, rounds = request["id"], None, len(request["members"])
        ports = range(request["ports"])
        awaited = set(ports) - set(request.get("down", []))
        reply["declares"] = {"winner": "max", "rounds": MODE == "rounds"}
        if MODE == "timer":
            reply["set"] = {"decide": 100}
    else:
        best = max(best, request.get("message", 0))
        awaited.discard(request.get("port"))
        rounds -= kind == "round"
        if told is None or (told != best and MODE != "links"):
            told = best
            reply["send"] = [{"port": port, "message": best} for port in ports]
        if {"rounds": rounds <= 0, "timer": kind == "timeout", "links": not awaited}[MODE]:
            reply["leader"] = best
    print(json.dumps(reply), flush=True)
