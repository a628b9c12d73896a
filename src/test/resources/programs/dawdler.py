"""A lone node that gives no state, and tosses many coins before it leads."""

import json
import sys

for line in sys.stdin:
    given = json.loads(line)
    if given["type"] == "init":
        own, waits = given["id"], 0
        reply = {"leader": None}
    else:
        print(json.dumps({"choose": 8}), flush=True)
        input()
        waits += 1
        reply = {"leader": own} if waits == 40 else {"leader": None, "set": {"wait": 1}}
    print(json.dumps(reply), flush=True)
