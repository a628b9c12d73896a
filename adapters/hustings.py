"""Lets Hustings run an election written in Python. Copy this file next to yours.

    import hustings

    class Mine(hustings.Node):
        def on_start(self): ...
        def on_message(self, message, sender): ...

    hustings.run(Mine)

Import it first: from then on, whatever the process prints goes to stderr.
"""

# A subclass may hold more than its base, so types are compared exactly.
# flake8: noqa: E721

import builtins
import collections
import contextlib
import enum
import functools
import gc
import io
import itertools
import json
import logging
import operator
import os
import random
import re
import sys
import types
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, SourceFileLoader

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
        _play.by_default = True
        state = {name: value for name, value in _fields(self).items() if name not in _NOT_STATE}
        if list(vars(self)) != _play.attributes:
            state["<attributes>"] = list(vars(self))
        for name, given in _play.given.items():
            # Some elections strike off the nodes that have failed.
            if getattr(self, name) != given:
                state[name] = getattr(self, name)
        return {**state, **_play.globals.changes()}

    def _send(self, key, address, message):
        # A copy, in case the sender goes on to change the message.
        copy = json.loads(json.dumps(message, allow_nan=False))
        self._effects.setdefault("send", []).append({key: address, "message": copy})

    def _timer(self, name, action, time):
        for other in ("set", "periodic", "cancel"):
            self._effects.get(other, {}).pop(name, None)
        self._effects.setdefault(action, {})[name] = time


_NOT_STATE = {"init", "id", "peers", "members", "leader", "candidate", "port", "_effects"}
_ATOMS = {type(None), bool, int, str}
_CONTAINERS = (dict, list, set, collections.deque)
_CACHE = type(functools.lru_cache(print))
_LIBRARY = os.path.dirname(os.__file__) + os.sep
#: Their values never change, and `repr` shows them whole.
_VALUES = (float, complex, bytes, range, type(...), type(NotImplemented))
_VALUE_MODULES = {"datetime", "decimal", "fractions", "pathlib", "typing", "uuid", "__future__"}
_MACHINERY = (logging.Filterer, logging.Formatter, ModuleSpec, SourceFileLoader)
#: What Python itself keeps in modules and classes.
_is_bookkeeping = re.compile(
    "__(annotations|builtins|dataclass_.*|loader|orig_bases|path|slotnames|spec|warningregistry)__"
    "|_abc_impl|_value2member_map_"
).fullmatch
_WRAPPERS = {
    types.MethodType: ("__func__", "__self__"),
    types.BuiltinMethodType: ("__name__", "__self__"),
    types.MethodWrapperType: ("__name__", "__self__"),
    functools.partial: ("func", "args", "keywords"),
    property: ("fget", "fset", "fdel"),
    staticmethod: ("__func__",),
    classmethod: ("__func__",),
}
_ABSENT = "<absent>"
_play = types.SimpleNamespace(
    globals=None, given=None, attributes=None, by_default=False, packages=()
)


# A generator that the system seeded must differ for each node, or chance would pass for certainty.
_unseeded = [random.random.__self__]
_first_position = random.getstate()
_seed = random.Random.seed


def _note_seed(generator, a=None, *more, **named):
    _unseeded[:] = [each for each in _unseeded if each is not generator] + [generator] * (a is None)
    _seed(generator, a, *more, **named)


random.Random.seed = _note_seed


class _Unseen(Exception):
    """A value whose contents cannot be read."""


@functools.lru_cache(maxsize=None)
def _is_users(module_name):
    """Whether a module is the program's own, and not Python's or an installed package's."""
    file = getattr(sys.modules.get(module_name), "__file__", None) or _LIBRARY
    installed = file.startswith(_LIBRARY) or re.search("(site|dist)-packages", file)
    # A module that was loaded by its path may not be listed.
    home = module_name not in sys.modules or str(module_name).partition(".")[0] in _play.packages
    return module_name != __name__ and (home or not installed)


@functools.lru_cache(maxsize=1024)
def _layout(kind):
    """The first of a class's bases that is written in C, and the slots that the others add."""
    slots = {}
    for base in kind.__mro__:
        # The flags say: made at run time, and neither immutable nor closed to new instances.
        in_python = base.__flags__ & 0x380 == 0x200
        if in_python and not isinstance(vars(base).get("__new__"), types.BuiltinFunctionType):
            members = vars(base).items()
            slots.update((n, m) for n, m in members if isinstance(m, types.MemberDescriptorType))
        else:
            return base, slots


def _fields(value):
    """An object's attributes, whatever its `__getstate__` would leave out."""
    fields = dict(vars(value)) if type(value).__dictoffset__ else {}
    for name, slot in _layout(type(value))[1].items():
        with contextlib.suppress(AttributeError):
            fields[name] = slot.__get__(value)
    return fields


def _label(value):
    """Text that says all there is to say of a value, or None if it has parts."""
    kind = type(value)
    if isinstance(value, (type, types.ModuleType)):
        module = value.__module__ if isinstance(value, type) else value.__name__
        return None if _is_users(module) else f"<{module}.{getattr(value, '__qualname__', '')}>"
    if kind in _VALUES or kind.__module__.partition(".")[0] in _VALUE_MODULES:
        return re.sub(" at 0x[0-9a-f]+", "", f"<{value!r}>")
    if kind is re.Pattern:
        return f"<{value.pattern!r} {value.flags}>"
    if isinstance(value, _MACHINERY) or value is os.environ or value is vars(builtins):
        return f"<{kind.__name__}>"
    if isinstance(value, io.IOBase) and not _is_users(kind.__module__):
        return "<output>" if value.closed or not value.readable() else None
    if kind in (types.GenericAlias, getattr(types, "UnionType", None)):
        return f"<{value!r}>"
    in_c = hasattr(kind, "__get__") and _layout(kind)[0] is kind
    if in_c and kind not in (types.FunctionType, _CACHE, *_WRAPPERS):
        return f"<{getattr(value, '__qualname__', kind.__name__)}>"
    return None


def _cached(function):
    """The dictionary in which `functools.cache` or `lru_cache` keeps its results."""
    held = gc.get_referents(function)
    return [each for each in held if type(each) is dict and each is not vars(function)][-1]


def _parts(value):
    """What a value holds, by name."""
    kind = type(value)
    if isinstance(value, (type, types.ModuleType)):
        parts = {n: part for n, part in vars(value).items() if not _is_bookkeeping(n)}
        return {**parts, "<bases>": value.__bases__} if isinstance(value, type) else parts
    if kind is types.CellType:
        return dict(zip(["value"], gc.get_referents(value)))
    base, parts = _layout(kind)[0], _fields(value)
    if kind is types.FunctionType:
        parts.update(zip(value.__code__.co_freevars, value.__closure__ or ()))
        parts.update({"<defaults>": value.__defaults__, "<keywords>": value.__kwdefaults__})
        parts["<code>"] = value.__code__
        if value.__globals__.get("__name__") not in sys.modules:
            parts["<globals>"] = value.__globals__
    elif kind is types.CodeType:
        parts = {"at": f"{os.path.basename(value.co_filename)}:{value.co_firstlineno}"}
        parts.update(code=value.co_code.hex(), names=value.co_names, constants=value.co_consts)
    elif kind is _CACHE:
        cache = _cached(value)
        if value.cache_info().maxsize is None:
            parts = {"<function>": value.__wrapped__, "<cache>": cache}
        else:
            held = (each for each in gc.get_referents(value) if each is not vars(value))
            parts = {f"<{n}>": each for n, each in enumerate(held) if each is not cache}
    elif base in _WRAPPERS:
        parts.update((f"<{name}>", getattr(value, name)) for name in _WRAPPERS[base])
    elif isinstance(value, (dict, types.MappingProxyType)):
        parts["<items>"] = tuple(itertools.chain.from_iterable(value.items()))
        if base is collections.defaultdict:
            parts["<default>"] = value.default_factory
    elif isinstance(value, (*_CONTAINERS, tuple, frozenset)):
        parts["<items>"] = tuple(base.__iter__(value))
        if base is collections.deque:
            parts["<most>"] = value.maxlen
    elif isinstance(value, random.Random) and not isinstance(value, random.SystemRandom):
        parts["<position>"] = hash(base.getstate(value))
    elif base.__module__ == "_thread" and hasattr(value, "acquire"):
        parts["<held>"] = re.sub("owner=[0-9]+| at 0x[0-9a-f]+", "", repr(value))
    elif base is not object:
        # What pickle would save includes what is kept in C.
        try:
            saved = value.__getnewargs__() if base in (int, str) else value.__reduce_ex__(2)
        except Exception:
            raise _Unseen(f"a {kind.__name__}") from None
        parts["<saved>"] = tuple(tuple(p) if isinstance(p, Iterator) else p for p in saved)
    return parts


def _same(one, other):
    """Whether two parts are the same object, or tuples or atoms that cannot be told apart."""
    if one is other or type(one) is not type(other):
        return one is other
    if type(one) is tuple:
        return len(one) == len(other) and all(map(_same, one, other))
    return type(one) in _ATOMS and one == other


def _is_constant(value):
    """Whether it is made only of numbers, text and tuples."""
    return all(map(_is_constant, value)) if type(value) is tuple else type(value) in _ATOMS


class _Globals:
    """All that the program's modules hold before the first node, which each node starts from."""

    def __init__(self, node_class):
        random.Random.seed = _seed
        if random.getstate() != _first_position:
            _unseeded.remove(random.random.__self__)
        self.names = {}
        self.saved = []
        self.caches = []
        self.unseen = None
        self.restorable = True
        #: For a quick look: live views of containers, and objects that the collector can list.
        self.views, self.holders, self.others = [], [], []
        self.loaded = set(sys.modules)
        waiting = collections.deque(
            (n, sys.modules[n]) for n in sorted(self.loaded) if _is_users(n)
        )
        waiting += [("<class>", node_class), ("<random>", random.random.__self__)]
        while waiting:
            name, value = waiting.popleft()
            if type(value) not in _ATOMS and id(value) not in self.names and not _label(value):
                self.names[id(value)] = name, value
                try:
                    waiting += self._watch(name, value)
                except _Unseen as what:
                    self.unseen, self.restorable = f"{name}, {what}", False
        self.glance = self.kept = self._glance()

    def _watch(self, name, value):
        """Saves a value's parts, and returns them with their names."""
        kind = type(value)
        if kind is types.CodeType:
            return []
        if kind is tuple:
            del self.names[id(value)]
            return [(f"{name}[{n}]", item) for n, item in enumerate(value)]
        parts = _parts(value)
        saved = name, value, parts, value.getstate() if "<position>" in parts else None
        self.saved.append(saved)
        if kind is _CACHE:
            self.caches.append((value, _cached(value), {}))
            self.restorable &= "<cache>" in parts or not _cached(value)
        self.restorable &= "<saved>" not in parts or isinstance(value, (int, str))
        if kind in (list, set, frozenset):
            self.views.append(value)
        elif kind is dict or isinstance(value, (type, types.ModuleType)):
            mapping = value if kind is dict else vars(value)
            self.views += mapping.keys(), mapping.values()
        elif kind is types.FunctionType:
            self.holders.append(value)
            self.views += vars(value).keys(), vars(value).values()
        elif kind is types.CellType:
            self.holders.append(value)
        elif kind not in (property, staticmethod, classmethod) and "<cache>" not in parts:
            self.others.append(saved)
        if isinstance(value, (set, frozenset)):
            parts = {**parts, "<items>": tuple(sorted(value, key=repr))}
        prefix = "" if name == "__main__" else name + "."
        return [(prefix + n, part) for n, part in parts.items()] + [(name + ".<class>", kind)]

    def _glance(self):
        held = gc.get_referents(*self.holders)
        held += itertools.chain.from_iterable(self.views)
        return list(map(len, self.views)), len(held), held

    def _changed(self, glance):
        """Each saved value that has changed, with the parts that have. `glance` saves looking."""
        now = self._glance()
        quiet = now[:2] == glance[:2] and all(map(operator.is_, now[2], glance[2]))
        for saved in self.others if quiet else self.saved:
            before, parts = saved[2], _parts(saved[1])
            changes = {n: part for n, part in parts.items() if not _same(part, before.get(n, self))}
            changes.update((n, _ABSENT) for n in before if n not in parts)
            if changes:
                yield saved, changes

    def _imported(self):
        """The program's modules that a node has loaded."""
        new = sys.modules.keys() - self.loaded if len(sys.modules) != len(self.loaded) else ()
        self.loaded.update(name for name in new if not _is_users(name))
        return sorted(filter(_is_users, new))

    def changes(self):
        """What this node has changed, as entries for its state."""
        if self.unseen:
            return {"<unseen>": _Unseen(self.unseen)}
        found = {f"<module {name}>": sys.modules[name] for name in self._imported()}
        for (name, *_), changes in self._changed(self.glance):
            prefix = "" if name == "__main__" else name + "."
            found.update((f"<global {prefix}{n}>", part) for n, part in changes.items())
        return found

    def _caches_are_fresh(self):
        """Whether each cache holds just what a new process would compute."""
        for function, cache, fresh in self.caches:
            try:
                for key in cache.keys() - fresh.keys() if len(cache) != len(fresh) else ():
                    if not _is_constant(key):
                        return False
                    fresh[key] = function.__wrapped__(*(key if type(key) is tuple else [key]))
                if cache != fresh:
                    return False
            except Exception:
                return False
        return True

    def restore(self, keep_caches):
        """Undoes what the last node did. Caches can stay if they are no part of the state."""
        keep_caches = keep_caches and self._caches_are_fresh()
        changed = list(self._changed(self.kept if keep_caches else self.glance))
        caches = {id(cache) for _, cache, _ in self.caches}
        if keep_caches and all(id(s[1]) in caches for s, _ in changed) and not self._imported():
            self.kept = self._glance() if changed else self.kept
            return
        if self.kept is not self.glance:
            self.kept, changed = self.glance, list(self._changed(self.glance))
        for name in self._imported():
            del sys.modules[name]
        for _, _, fresh in self.caches:
            fresh.clear()
        for (_, value, parts, position), changes in changed:
            if type(value) is _CACHE:
                value.cache_clear()
                continue
            if position and value in _unseeded:
                value.seed()
                parts["<position>"] = _parts(value)["<position>"]
            elif position:
                value.setstate(position)
            for name in changes:
                _put(value, name, parts.get(name, _ABSENT))


def _put(value, name, part):
    """Gives a value back one of its parts."""
    if name == "<items>":
        base = _layout(type(value))[0]
        base.clear(value)
        if isinstance(value, dict):
            for key, item in zip(part[::2], part[1::2]):
                base.__setitem__(value, key, item)
        else:
            (base.update if base is set else base.extend)(value, part)
    elif name == "<held>":
        value.acquire() if "unlocked" not in part else value.release()
    elif name != "<position>":
        name = "cell_contents" if type(value) is types.CellType else _ATTRIBUTES.get(name, name)
        owner = type if isinstance(value, type) else _layout(type(value))[0]
        owner.__delattr__(value, name) if part is _ABSENT else owner.__setattr__(value, name, part)


_ATTRIBUTES = {
    "<defaults>": "__defaults__",
    "<keywords>": "__kwdefaults__",
    "<code>": "__code__",
    "<bases>": "__bases__",
    "<default>": "default_factory",
}


def _plain(value, seen):
    """A value as JSON, the same in every process. `seen` numbers the objects met so far."""
    kind = type(value)
    if kind in _ATOMS:
        return "<>" + value if kind is str and value.startswith("<") else value
    if kind is tuple:
        return ["<tuple>", *[_plain(item, seen) for item in value]]
    if _play.by_default or kind not in (dict, list, set):
        if id(value) in _play.globals.names and (_play.by_default or callable(value)):
            return f"<global {_play.globals.names[id(value)][0]}>"
    if id(value) in seen:
        return f"<object {seen[id(value)][0]}>"
    if kind not in (dict, list, set):
        if kind is _Unseen:
            raise value
        label = _label(value) or isinstance(value, enum.Enum) and f"<{value!r}>"
        if label:
            return label
    if _play.by_default:
        seen[id(value)] = len(seen), value
    else:
        # Which parts of the user's own snapshot are one object does not matter.
        seen = {**seen, id(value): (len(seen), value)}
    if kind is list:
        return [_plain(item, seen) for item in value]
    if kind is dict:
        return _entries(value, seen)
    if isinstance(value, (set, frozenset)):
        # Only numbers come in the same order in every process.
        items = value
        if not (_play.by_default and all(type(item) is int for item in value)):
            atoms = all(type(item) in _ATOMS for item in value)
            items = sorted(value, key=repr if atoms else lambda i: _text(_plain(i, dict(seen))))
        return [f"<{kind.__name__}>", *[_plain(item, seen) for item in (*items, *_own(value))]]
    name = _plain(kind, seen) if _is_users(kind.__module__) else f"<{kind.__name__}>"
    return [name, _entries(_parts(value), seen, named=True)]


def _own(value):
    """The attributes of an instance of a subclass of set."""
    return () if type(value) in (set, frozenset) else (_fields(value),)


def _entries(mapping, seen, named=False):
    entries = {
        key if named else _key(key, seen): _plain(item, seen) for key, item in mapping.items()
    }
    keys = [key for key in entries if not key.startswith("<")]
    if _play.by_default and keys != sorted(keys):
        # Code can depend on the order, which a JSON object does not have.
        entries["<order>"] = keys
    return entries


def _key(key, seen):
    """Keeps 1 and "1" apart."""
    return key if type(key) is str and key.isidentifier() else _text(_plain(key, seen))


def _text(value):
    return json.dumps(value, sort_keys=True)


def _state(node):
    """The node's state as JSON, or None if some of it cannot be read."""
    _play.by_default = False
    state, seen = node.snapshot(), {id(node): (0, node)}
    try:
        if _play.by_default and type(state) is dict:
            return {str(name): _plain(value, seen) for name, value in state.items()}
        return _plain(state, seen)
    except (_Unseen, RecursionError) as what:
        _warn(f"hustings: giving no state, as it cannot be read ({what}); override snapshot()")
        return None


@functools.lru_cache(maxsize=None)
def _warn(text):
    print(text)


def _handle(node, request):
    kind = request["type"]
    node.port = request.get("port")
    if kind == "init":
        node.setup()
        _play.attributes = list(vars(node))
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
    reply["state"] = _state(node)
    if request["type"] == "init":
        reply["declares"] = node.declares
    return reply


def _serve(node_class, lines, replies):
    node = None
    for line in lines:
        request = json.loads(line)
        if request["type"] == "init":
            _play.globals.restore(keep_caches=node is not None and not _play.by_default)
            init = json.loads(line)
            _play.given = {
                "init": init,
                **{name: init[name] for name in ("id", "peers", "members")},
            }
            node = node_class(request)
        _handle(node, request)
        replies.write(json.dumps(_reply(node, request)) + "\n")
        replies.flush()


def _serve_in_children(node_class):
    """Gives each node a copy of this process, for globals that cannot be put back."""
    child = inputs = outputs = None
    for line in sys.stdin.buffer:
        if json.loads(line)["type"] == "init":
            if child:
                inputs.close()
                outputs.close()
                os.waitpid(child, 0)
            down, up = os.pipe(), os.pipe()
            child = os.fork()
            os.close(down[0 if child else 1])
            os.close(up[1 if child else 0])
            if not child:
                for generator in _unseeded:
                    generator.seed()
                _serve(node_class, os.fdopen(down[0], "rb"), os.fdopen(up[1], "w"))
                os._exit(0)
            inputs, outputs = os.fdopen(down[1], "wb"), os.fdopen(up[0])
        inputs.write(line)
        inputs.flush()
        reply = outputs.readline()
        if not reply:
            sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        _replies.write(reply)
        _replies.flush()


def run(node_class):
    """Plays nodes of this class, one after another, until Hustings has finished."""
    bases = itertools.takewhile(lambda base: base is not Node, node_class.__mro__)
    homes = {base.__module__.partition(".")[0] for base in bases}
    _play.packages = {"__main__", *homes} - {"abc", "builtins", "typing"}
    _play.globals = _Globals(node_class)
    if _play.globals.restorable:
        _serve(node_class, sys.stdin.buffer, _replies)
    else:
        _serve_in_children(node_class)
