"""One Chang-Roberts process, which knows nothing of Hustings but its log format.

ring.py starts it as: node.py LOG ID SUCCESSOR_ID SUCCESSOR_PORT LISTENING_FD starts|sleeps
"""

import json
import socket
import sys

PATIENCE_SECONDS = 60


class Node:
    def __init__(self, own, successor, link, log):
        self.own, self.successor, self.link, self.log = own, successor, link, log
        self.awake, self.leader = False, None
        self.write({"type": "init", "version": 1, "id": own, "peers": [None, successor]})

    def start(self):
        self.react({"type": "start"}, [{"type": "token", "id": self.own}])

    def receive(self, message):
        other, outgoing = message["id"], []
        if message["type"] == "elected":
            self.leader = other
            if other != self.own:
                outgoing.append(message)
        elif other == self.own:
            self.leader = other
            outgoing.append({"type": "elected", "id": other})
        elif other > self.own:
            outgoing.append(message)
        elif not self.awake:
            outgoing.append({"type": "token", "id": self.own})
        self.react({"type": "receive", "message": message}, outgoing)

    def react(self, event, outgoing):
        self.awake = True
        # The log comes first, so that a node that is killed has sent nothing that it did not log.
        sends = [{"to": self.successor, "message": message} for message in outgoing]
        self.write({**event, "send": sends, "leader": self.leader})
        for message in outgoing:
            self.link.sendall(json.dumps(message).encode() + b"\n")

    def write(self, line):
        print(json.dumps({"node": self.own, **line}), file=self.log, flush=True)


def main(log_path, own, successor, successor_port, listening_fd, role):
    socket.setdefaulttimeout(PATIENCE_SECONDS)
    with (
        socket.socket(fileno=int(listening_fd)) as listener,
        socket.create_connection(("127.0.0.1", int(successor_port))) as link,
        listener.accept()[0] as predecessor,
        open(log_path, "w", encoding="utf-8") as log,
    ):
        node = Node(int(own), int(successor), link, log)
        if role == "starts":
            node.start()
        for line in predecessor.makefile(encoding="utf-8"):
            message = json.loads(line)
            node.receive(message)
            if message["type"] == "elected":
                print(f"{own} follows {node.leader}")
                return
    sys.exit(f"{own} lost its predecessor")


main(*sys.argv[1:])
