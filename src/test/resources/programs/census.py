"""On a complete graph, everyone tells everyone its id: census.py counts|remembers.

One variant counts the ids that arrive, and so counts a duplicate twice.
"""

import json
import sys

for line in sys.stdin:
    request = json.loads(line)
    reply = {}
    if request["type"] == "init":
        me, peers, heard = request["id"], request["peers"], []
        reply["declares"] = {"network": "complete", "winner": "max"}
    elif len(heard) <= len(peers):
        if not heard:
            heard.append(me)
            reply["send"] = [{"to": peer, "message": me} for peer in peers]
        if "message" in request and (sys.argv[1] == "counts" or request["message"] not in heard):
            heard.append(request["message"])
        if len(heard) > len(peers):
            reply["leader"] = max(heard)
    print(json.dumps({**reply, "state": sorted(heard)}), flush=True)
