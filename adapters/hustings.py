"""Lets Hustings run an election written in Python. Copy this file next to yours.

    import hustings

    class Mine(hustings.Node):
        def on_start(self): ...
        def on_message(self, message, sender): ...

    hustings.run(Mine)

Import it first: from then on, whatever the process prints goes to stderr.
"""

import collections
import enum
import json
import logging
import os
import sys
import types

_replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)
sys.stdout = sys.stderr


class Node:
    """One node. Its attributes are its state, and `leader` and `candidate` its opinion."""

    #: Assumptions and promises, such as {"winner": "max", "leadership": "eventual"}.
    declares = None

    def __init__(self, init):
        self.init = init
        self.id = init["id"]
        self.peers = list(init["peers"])
        self.members = list(init["members"])
        self.leader = None
        self.candidate = False
        #: The port of the message or link notice that is being handled.
        self.port = None
        self._effects = {}

    def setup(self):
        """Gives a fresh node its attributes."""

    def on_start(self):
        """The node starts an election by itself."""
        raise NotImplementedError("define on_start(self)")

    def on_message(self, message, sender):
        """A message arrives from the neighbour whose id is `sender`."""
        raise NotImplementedError("define on_message(self, message, sender)")

    def on_timeout(self, name):
        """A timer fires."""
        raise NotImplementedError("define on_timeout(self, name)")

    def on_link_down(self, peer):
        """The link to a neighbour has failed, or the neighbour has crashed."""

    def on_link_up(self, peer):
        """The link to a neighbour has formed, or the neighbour has recovered."""

    def on_round(self):
        """A synchronous round ends."""

    @property
    def predecessor(self):
        """On a ring, the id of the node before."""
        return self.init["peers"][0]

    @property
    def successor(self):
        """On a ring, the id of the next node."""
        return self.init["peers"][1]

    def send(self, peer, message):
        """Sends any JSON value to the neighbour with that id."""
        self._send("to", peer, message)

    def send_on(self, port, message):
        """Sends on a port, which tells apart two links to one neighbour."""
        self._send("port", port, message)

    def broadcast(self, message, except_port=None):
        """Sends on every port, or on all but one."""
        for port in range(self.init["ports"]):
            if port != except_port:
                self.send_on(port, message)

    def set_timer(self, name, delay):
        """Sets a timer that fires once, replacing any of that name."""
        self._timer(name, "set", delay)

    def set_periodic(self, name, period):
        """Sets, or puts off, a timer that repeats, such as a heartbeat or its watchdog."""
        self._timer(name, "periodic", period)

    def cancel_timer(self, name):
        self._timer(name, "cancel", None)

    def snapshot(self):
        """All that decides what the node will do. Override it to leave out logs and counters."""
        state = {name: value for name, value in vars(self).items() if name not in _NOT_STATE}
        for name in ("peers", "members"):
            # Some elections strike off the nodes that have failed.
            if getattr(self, name) != self.init[name]:
                state[name] = getattr(self, name)
        return state

    def _send(self, key, address, message):
        # A copy, in case the sender goes on to change the message.
        copy = json.loads(json.dumps(message, allow_nan=False))
        self._effects.setdefault("send", []).append({key: address, "message": copy})

    def _timer(self, name, action, time):
        for other in ("set", "periodic", "cancel"):
            self._effects.get(other, {}).pop(name, None)
        self._effects.setdefault(action, {})[name] = time


_NOT_STATE = {"init", "id", "peers", "members", "leader", "candidate", "port", "_effects"}
_FIXED = (type, types.ModuleType, types.BuiltinFunctionType, logging.Logger)


def _plain(value, path):
    """A value as JSON, the same in every process. `path` holds the objects that contain it."""
    if isinstance(value, enum.Enum):
        return str(value)
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if id(value) in path:
        return f"<enclosing {path.index(id(value))}>"
    path = (*path, id(value))
    if isinstance(value, dict):
        return {_key(key, path): _plain(item, path) for key, item in value.items()}
    if isinstance(value, (list, tuple, collections.deque)):
        return [_plain(item, path) for item in value]
    if isinstance(value, (set, frozenset)):
        return sorted((_plain(item, path) for item in value), key=_text)
    if isinstance(value, _FIXED):
        return f"<{getattr(value, '__name__', 'logger')}>"
    if isinstance(value, types.MethodType):
        return [value.__qualname__, _plain(value.__self__, path)]
    if isinstance(value, types.FunctionType):
        captured = [cell.cell_contents for cell in value.__closure__ or ()]
        return [value.__qualname__, value.__code__.co_firstlineno, *_plain(captured, path)]
    return _object(value, path)


def _object(value, path):
    kind = type(value)
    if kind.__module__ == "_thread" and hasattr(value, "acquire"):
        return "<lock>"
    if hasattr(value, "__dict__") or hasattr(value, "__slots__"):
        # This is what pickle would save, so it includes what is kept in C or in slots.
        saved = value.__reduce_ex__(2)
        if isinstance(saved, tuple):
            parts = [list(part) if hasattr(part, "__next__") else part for part in saved[1:]]
            fields = [part for part in parts if part is not None and part != (kind,)]
            return {kind.__name__: _plain(fields[0] if len(fields) == 1 else fields, path)}
    if " at 0x" not in repr(value):
        return repr(value)
    raise TypeError(
        f"cannot put {value!r} in the node's state; override snapshot() to leave it out"
    )


def _key(key, path):
    """Keeps 1 and "1" apart."""
    return key if isinstance(key, str) and key.isidentifier() else _text(_plain(key, path))


def _text(value):
    return json.dumps(value, sort_keys=True)


def _handle(node, request):
    kind = request["type"]
    node.port = request.get("port")
    if kind == "init":
        node.setup()
    elif kind == "start":
        node.on_start()
    elif kind == "receive":
        node.on_message(request["message"], request["from"])
    elif kind == "timeout":
        node.on_timeout(request["name"])
    elif kind == "link-down":
        node.on_link_down(request["peer"])
    elif kind == "link-up":
        node.on_link_up(request["peer"])
    elif kind == "round":
        node.on_round()
    else:
        raise ValueError(f"unknown input {request}")


def _reply(node, request):
    reply, node._effects = node._effects, {}
    reply["cancel"] = list(reply.get("cancel", ()))
    reply["leader"] = node.leader
    reply["candidate"] = bool(node.candidate)
    reply["state"] = _plain(node.snapshot(), (id(node),))
    if request["type"] == "init":
        reply["declares"] = node.declares
    return reply


def run(node_class):
    """Plays nodes of this class, one after another, until Hustings has finished."""
    node = None
    for line in sys.stdin.buffer:
        request = json.loads(line)
        if request["type"] == "init":
            node = node_class(request)
        _handle(node, request)
        _replies.write(json.dumps(_reply(node, request)) + "\n")
        _replies.flush()
