"""A lone node tosses until it gets a 2, which its coin does not have."""

import json
import sys


def answer(reply):
    print(json.dumps(reply), flush=True)


for line in sys.stdin:
    given = json.loads(line)
    if given["type"] == "init":
        me = given["id"]
        answer({"state": "tossing"})
        continue
    coin = 0
    if given["type"] != "start":
        answer({"choose": 2})
        coin = json.loads(sys.stdin.readline())["value"]
    if coin == 2:
        answer({"state": "done", "leader": me})
    else:
        answer({"state": "tossing", "send": [{"port": 1, "message": "again"}]})
