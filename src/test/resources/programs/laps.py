"""Sends a message round a ring of one: laps.py LAPS, or 0 for ever. Its state omits the count."""

import json
import sys

for line in sys.stdin:
    if json.loads(line)["type"] == "init":
        laps, reply = 0, {"state": 0}
    else:
        laps, reply = laps + 1, {"state": 0, "leader": 1}
        if laps != int(sys.argv[1]):
            reply["send"] = [{"port": 1, "message": 0}]
    print(json.dumps(reply), flush=True)
