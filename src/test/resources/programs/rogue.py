"""Chang-Roberts that misbehaves when its first token arrives: rogue.py HOW [FILE].

FILE is where it lists its own process and those that it starts.
"""

import json
import os
import subprocess
import sys
import time

HOW = sys.argv[1]
BAD_REPLIES = {
    "not-json": "got a token!",
    "not-an-object": "[1, 2]",
    "two-on-a-line": "{} {}",
    "no-such-port": '{"send":[{"port":7,"message":"x"}]}',
    "no-such-peer": '{"send":[{"to":999,"message":"x"}]}',
    "no-message": '{"send":[{"port":1}]}',
    "unknown-field": '{"sends":[]}',
    "leader-as-text": '{"leader":"9"}',
    "bad-timer": '{"set":{"answer":-1}}',
}
SLEEPER = [sys.executable, "-c", "import time; time.sleep(120)"]


def start_descendants():
    """A child, a child in a session of its own, and an orphan that holds our output open."""
    pids = [os.getpid(), subprocess.Popen(SLEEPER).pid]
    pids.append(subprocess.Popen(SLEEPER, start_new_session=True).pid)
    with open(sys.argv[2], "a") as listing:
        subprocess.run(["sh", "-c", 'sleep 120 & echo $! >> "$0"', sys.argv[2]], check=True)
        listing.writelines(f"{pid}\n" for pid in pids)


def misbehave(reply):
    print("about to misbehave", file=sys.stderr, flush=True)
    if HOW == "exits":
        sys.exit(3)
    if HOW == "hangs":
        time.sleep(120)
    if HOW == "closes-output":
        os.close(1)
        time.sleep(120)
    while HOW == "floods":
        sys.stdout.write("x" * 4096)
    while HOW == "floods-lines":
        print("{}")
    while HOW == "floods-blanks":
        print("\n" * 4096)
    while HOW == "floods-stderr":
        sys.stderr.write("x" * 4096)
    if HOW == "twice":
        return json.dumps(reply) + "\n" + json.dumps(reply)
    if HOW == "twice-slowly":
        print(json.dumps(reply), flush=True)
        time.sleep(0.02)
    if HOW == "random":
        reply["state"] = os.urandom(8).hex()
    if HOW == "differs-by-process":
        reply["state"] = os.getpid()
    return BAD_REPLIES.get(HOW, json.dumps(reply))


if len(sys.argv) > 2:
    start_descendants()
for line in sys.stdin:
    request = json.loads(line)
    kind, send, reply = request["type"], None, {}
    if kind == "init":
        me, awake, tokens, laps = request["id"], False, 0, 0
        if HOW == "bad-declares":
            reply["declares"] = {"winner": "tallest"}
        if HOW == "declares-by-node":
            reply["declares"] = {"lateStarts": me % 2 == 0}
    elif kind == "start":
        send = {"type": "token", "id": me}
    elif request["message"]["type"] == "elected":
        reply["leader"] = request["message"]["id"]
        send = request["message"] if reply["leader"] != me else None
        laps += 1
        if HOW == "hides-laps" and laps < 3:
            # The announcement ends after three laps, but by its state it never would.
            send = request["message"]
    else:
        tokens += 1
        other = request["message"]["id"]
        if other == me:
            send = {"type": "elected", "id": me}
        elif other > me or not awake:
            send = {"type": "token", "id": max(other, me)}
        if HOW == "hides-state" and send and tokens > 1:
            send["again"] = True
    awake = kind != "init"
    reply.update(send=[{"port": 1, "message": send}] if send else [], state=awake)
    first_token = kind == "receive" and tokens == 1 and request["message"]["type"] == "token"
    print(misbehave(reply) if first_token else json.dumps(reply), flush=True)
