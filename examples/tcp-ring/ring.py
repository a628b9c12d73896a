"""Runs a ring of real processes over loopback TCP, each of which writes its own log.

python3 examples/tcp-ring/ring.py ring-logs
./hustings validate chang-roberts ring-logs/*.jsonl
"""

import socket
import subprocess
import sys
from pathlib import Path

IDS = [12, 4, 31, 0, 9]
STARTERS = [4, 0, 9]

if len(sys.argv) != 2:
    sys.exit("usage: ring.py FOLDER_FOR_LOGS")
folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)

# All listen before any connects, on ports that the system chooses.
listeners = [socket.create_server(("127.0.0.1", 0)) for _ in IDS]
nodes = []
for index, own in enumerate(IDS):
    following = (index + 1) % len(IDS)
    descriptor = listeners[index].fileno()
    command = [
        sys.executable,
        Path(__file__).with_name("node.py"),
        folder / f"node-{own}.jsonl",
        own,
        IDS[following],
        listeners[following].getsockname()[1],
        descriptor,
        "starts" if own in STARTERS else "sleeps",
    ]
    nodes.append(subprocess.Popen([str(word) for word in command], pass_fds=[descriptor]))

statuses = [node.wait() for node in nodes]
sys.exit(1 if any(statuses) else 0)
