"""Lets Hustings run an election written in Python. Copy this file next to yours.

    import hustings

    class Mine(hustings.Node):
        def on_start(self): ...
        def on_message(self, message, sender): ...

    hustings.run(Mine)

Import it first: from then on, whatever the process prints goes to stderr, and `threading.Timer`,
`random` and the clock are the checker's.
"""

# A subclass may hold more than its base, so types are compared exactly.
# flake8: noqa: E721

import _thread
import ast
import builtins
import collections
import contextlib
import datetime
import enum
import functools
import gc
import io
import itertools
import json
import linecache
import logging
import operator
import os
import random
import re
import select
import signal
import socket
import subprocess
import sys
import threading
import time
import types
from collections.abc import Iterator
from importlib.machinery import ModuleSpec, SourceFileLoader

#: The node that is being played, and the lines to and from Hustings.
_play = types.SimpleNamespace(
    lines=sys.stdin.buffer,
    replies=os.fdopen(os.dup(1), "wb"),
    unread=None,
    line=None,
    request=None,
    effects={},
    timers={},
    drawn_at_load=[],
    globals=None,
    given=None,
    attributes=None,
    by_default=False,
    stores=False,
    packages=(),
    forked=False,
    unwinding=False,
)
os.dup2(2, 1)
sys.stdout = sys.stderr


class Node:
    """One node. Its attributes are its state, and `leader` and `candidate` its opinion."""

    #: Assumptions and promises, such as {"winner": "max", "leadership": "eventual"}.
    declares = None
    #: What is on disk: any JSON. It is all that a restart keeps.
    stored = None

    def __init__(self, init):
        self.init = init
        self.id = init["id"]
        self.peers = list(init["peers"])
        self.members = list(init["members"])
        self.leader = None
        self.candidate = False
        #: The port of the message or link notice that is being handled.
        self.port = None
        if "parameters" in (self.declares or ()):
            self.parameters = dict(_play.given["parameters"])
        if "stored" in init:
            self.stored = init.pop("stored")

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

    def set_timer(self, name, delay, longest=None):
        """Sets a timer that fires once, replacing any of that name. Two delays give a range."""
        if longest is not None:
            delay = delay, longest
        ranged = isinstance(delay, (tuple, list))
        _set_timer(name, "set", list(map(_whole, delay)) if ranged else _whole(delay))

    def set_periodic(self, name, period):
        """Sets, or puts off, a timer that repeats, such as a heartbeat or its watchdog."""
        _set_timer(name, "periodic", _whole(period))

    def cancel_timer(self, name):
        _set_timer(name, "cancel", None)

    def choose(self, outcomes):
        """Gives 0 to `outcomes` - 1, each equally likely. A check tries them all."""
        return _draw({"choose": outcomes})

    def snapshot(self):
        """All that decides what the node will do. Override it to leave out logs and counters."""
        _play.by_default = True
        state = {name: value for name, value in _fields(self).items() if name not in _NOT_STATE}
        if _attributes(self) != _play.attributes:
            state["<attributes>"] = _attributes(self)
        for name, given in _play.given.items():
            # Some elections strike off the nodes that have failed.
            if getattr(self, name) != given:
                state[name] = getattr(self, name)
        return {**state, **_play.globals.changes()}

    def _send(self, key, address, message):
        # A copy, in case the sender goes on to change the message.
        copy = _copy(message)
        _play.effects.setdefault("send", []).append({key: address, "message": copy})


def _copy(value):
    """A value as it would come back from JSON."""
    if type(value) is dict and _TEXT.issuperset(map(type, value)):
        if _ATOMS.issuperset(map(type, value.values())):
            return value.copy()
    return value if type(value) in _ATOMS else json.loads(json.dumps(value, allow_nan=False))


def _attributes(node):
    """Their names in order, but for `stored`, whose place a restart changes."""
    return [name for name in vars(node) if name != "stored"]


def _set_timer(name, action, delay):
    for other in ("set", "periodic", "cancel"):
        _play.effects.get(other, {}).pop(name, None)
    _play.effects.setdefault(action, {})[name] = delay


def _whole(delay):
    """Rounds a computed delay, unless that would change it much. Hustings refuses such a one."""
    return (
        round(delay) if type(delay) is float and abs(round(delay) - delay) <= delay / 100 else delay
    )


_properties = {}


def _declare(when, name, test=None):
    if callable(name):
        name, test = name.__name__, name
    if test is None:
        return functools.partial(_declare, when, name)
    if name in _properties:
        raise ValueError(f"there are two properties named {name}")
    _properties[name] = when, test
    return test


def always(name, test=None):
    """Decorates a function of the live nodes that is true in every state. It may be given a name."""
    return _declare("always", name, test)


def eventually(name, test=None):
    """As `always`, for what is true for good once the network has settled."""
    return _declare("eventually", name, test)


def sometimes(name, test=None):
    """As `always`, for what is true in some state."""
    return _declare("sometimes", name, test)


# Reading a node's state, and putting back what it has changed.

_NOT_STATE = {"init", "id", "peers", "members", "leader", "candidate", "port"}
_ATOMS = {type(None), bool, int, str}
_AS_THEY_ARE = _ATOMS - {str}
_TEXT = {str}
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
    if kind is _StandIn:
        return f"<{value.__name__}>"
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
        if not parts.get("_unseeded"):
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
        waiting += [("<class>", node_class), ("<random>", random.seed.__self__)]
        waiting += [("<timers>", tuple(_play.timers.values()))]
        while waiting:
            name, value = waiting.popleft()
            if type(value) not in _ATOMS and id(value) not in self.names and not _label(value):
                self.names[id(value)] = name, value
                try:
                    waiting += self._watch(name, value)
                except _Unseen as what:
                    self.unseen, self.restorable = f"{name}, {what}", False
        self.glance = self.kept = self._glance()
        self.named = {name: value for name, value in self.names.values()}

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
            if position:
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
        return [item if type(item) in _AS_THEY_ARE else _plain(item, seen) for item in value]
    if kind is dict:
        return _entries(value, seen)
    if isinstance(value, (set, frozenset)):
        # Only numbers come in the same order in every process.
        items = value
        kinds = set(map(type, value))
        if not (_play.by_default and kinds <= {int}):
            atoms = kinds <= _ATOMS
            items = sorted(value, key=repr if atoms else lambda i: _text(_plain(i, dict(seen))))
        if not kinds <= _AS_THEY_ARE:
            items = [_plain(item, seen) for item in items]
        # An instance of a subclass may have attributes.
        own = () if kind in (set, frozenset) else (_plain(_fields(value), seen),)
        return [f"<{kind.__name__}>", *items, *own]
    name = _plain(kind, seen) if _is_users(kind.__module__) else f"<{kind.__name__}>"
    return [name, _entries(_parts(value), seen, named=True)]


def _entries(mapping, seen, named=False):
    entries = {}
    for key, item in mapping.items():
        if not (named or type(key) is str and key.isidentifier()):
            # This keeps 1 and "1" apart.
            key = _text(_plain(key, seen))
        entries[key] = item if type(item) in _AS_THEY_ARE else _plain(item, seen)
    if _play.by_default:
        keys = [key for key in entries if not key.startswith("<")]
        if keys != sorted(keys):
            # Code can depend on the order, which a JSON object does not have.
            entries["<order>"] = keys
    return entries


_text = json.JSONEncoder(sort_keys=True).encode


def _state(node):
    """The node's state as JSON, or None if some of it cannot be read."""
    _play.by_default = False
    state = _play.snapshot = node.snapshot()
    seen = {id(node): (0, node)}
    more = {}
    if _play.timers:
        more["<timers>"] = dict(sorted(_play.timers.items()))
    if _play.drawn_at_load:
        more["<drawn at load>"] = _play.drawn_at_load
    try:
        if _play.by_default and type(state) is dict:
            return {str(name): _plain(value, seen) for name, value in {**state, **more}.items()}
        state = _plain(state, seen)
        if not more:
            return state
        # The user's snapshot speaks for the node's attributes, but cannot see a timer's callback.
        seen.update((id(value), (name, value)) for name, value in _fields(node).items())
        for timer in _play.timers.values():
            seen.pop(id(timer), None)
        return {"<snapshot>": state, **{name: _plain(part, seen) for name, part in more.items()}}
    except (_Unseen, RecursionError) as what:
        _warn(f"hustings: giving no state, as it cannot be read ({what}); override snapshot()")
        return None


@functools.lru_cache(maxsize=None)
def _warn(text):
    print(text)


# What a property sees: copies of the nodes, made from their attributes as JSON.

_COLLECTIONS = {kind.__name__: kind for kind in (tuple, set, frozenset, collections.deque)}
_MAPPINGS = {kind.__name__: kind for kind in (dict, collections.Counter, collections.OrderedDict)}


def _pack(value, within):
    """A value as JSON. `within` lists the objects that lead to it, from the node."""
    kind = type(value)
    if kind in _ATOMS or kind is float and value - value == 0:
        return value
    if kind in (float, bytes):
        return {"<hex>": [kind.__name__, value.hex()]}
    for depth, outer in enumerate(within):
        if outer is value:
            return {"<outer>": depth}
    names = _play.globals.names
    if id(value) in names and (isinstance(value, (enum.Enum, type)) or kind is object):
        return {"<global>": names[id(value)][0]}
    if kind is list:
        return [_pack(item, (*within, value)) for item in value]
    if isinstance(value, dict):
        items = [_pack(item, (*within, value)) for item in value.items()]
        if kind is dict and all(type(key) is str and key[:1] != "<" for key in value):
            return dict(item["<items>"][1] for item in items)
        if kind is collections.defaultdict and value.default_factory in (int, list, set, dict):
            return {"<defaultdict>": [value.default_factory.__name__, items]}
        return {"<dict>": [kind.__name__, items]}
    if isinstance(value, (*_COLLECTIONS.values(), list)):
        items = [_pack(item, (*within, value)) for item in value]
        if isinstance(value, (set, frozenset)):
            items.sort(key=_text)
        name = names[id(kind)][0] if id(kind) in names else kind.__name__
        return {"<items>": [name, items]}
    if kind in (types.SimpleNamespace, _Timer) or id(kind) in names and _layout(kind)[0] is object:
        fields = {name: _pack(part, (*within, value)) for name, part in _fields(value).items()}
        return {"<object>": [names.get(id(kind), [None])[0], fields]}
    return {"<opaque>": kind.__name__}


class _Opaque:
    """Stands for a value that a property cannot look into, such as a function."""

    __hash__ = object.__hash__

    def __eq__(self, other):
        if other is None:
            return False
        raise TypeError("a property cannot compare functions, or objects of a library's classes")


def _unpack(value, within):
    """The reverse of `_pack`."""
    if type(value) is list:
        items = []
        items += (_unpack(item, (*within, items)) for item in value)
        return items
    if type(value) is not dict:
        return value
    tag, body = next(iter(value.items()), ("", None))
    named = _play.globals.named
    if tag == "<hex>":
        return getattr(builtins, body[0]).fromhex(body[1])
    if tag == "<outer>":
        return within[body]
    if tag == "<global>":
        return named[body]
    if tag == "<opaque>":
        return _Opaque()
    if tag == "<items>":
        kind = named.get(body[0]) or _COLLECTIONS.get(body[0], list)
        return getattr(kind, "_make", kind)(_unpack(item, (*within, None)) for item in body[1])
    if tag == "<object>":
        copy = object.__new__(named[body[0]]) if body[0] else _Opaque()
        for name, part in body[1].items():
            object.__setattr__(copy, name, _unpack(part, (*within, copy)))
        return copy
    if tag == "<defaultdict>":
        copy = collections.defaultdict(getattr(builtins, body[0]))
    elif tag == "<dict>":
        copy = _MAPPINGS.get(body[0], dict)()
    else:
        copy, body = {}, (None, [{"<items>": ["tuple", item]} for item in value.items()])
    for item in body[1]:
        key, part = _unpack(item, (*within, copy))
        copy[key] = part
    return copy


def _view(node):
    fields = _fields(node)
    if type(_play.snapshot) is dict:
        # What a snapshot leaves out must not tell states apart here either.
        fields = {n: part for n, part in fields.items() if n in _play.snapshot or n in _play.given}
    left_out = ("init", "id", "leader", "candidate", "port", "parameters")
    return {name: _pack(fields[name], (node,)) for name in fields if name not in left_out}


def _holds(node_class, request):
    nodes = []
    for given in request["nodes"]:
        if given["live"]:
            node = object.__new__(node_class)
            fields = {name: _unpack(part, (node,)) for name, part in given["state"].items()}
            fields.update({name: given.get(name) for name in ("id", "leader", "candidate")})
            fields.setdefault("reaches", given["reaches"])
            fields["parameters"] = request.get("parameters", {})
            for name, part in fields.items():
                object.__setattr__(node, name, part)
            nodes.append(node)
    return bool(_properties[request["name"]][1](nodes))


# Python's own timers, chance and clock become the checker's. What cannot be is reported.

#: A draw from more values than this is sampled.
_FEW = 16
#: The time at which a run begins.
_EPOCH = 1_000_000_000
_LOGGERS = {"logging", "loguru", "structlog", "tempfile"}
_is_log_call = re.compile(
    r"(.*\.)?(print|pprint|_?log(ger|ging)?\.(debug|info|warning|error|critical|exception|log))"
    r"|sys\.std(out|err)\.write",
    re.IGNORECASE,
).fullmatch
_is_formatting = re.compile(
    r"(.*\.)?(str|repr|int|float|round|format|join|\w*time|fromtimestamp)"
).fullmatch


@functools.lru_cache(maxsize=None)
def _log_lines(file):
    """The lines of the statements that only print or log their arguments."""

    def keeps(part):
        if isinstance(part, ast.Call):
            passed = (each for child in part.args + part.keywords for each in ast.walk(child))
            nested = any(isinstance(each, ast.Call) for each in passed)
            return nested and not _is_formatting(ast.unparse(part.func))
        return isinstance(part, ast.NamedExpr)

    logs, others = set(), set()
    for each in ast.walk(ast.parse("".join(linecache.getlines(file)))):
        call = each.value if isinstance(each, ast.Expr) else None
        if isinstance(call, ast.Call) and _is_log_call(ast.unparse(call.func)):
            if not any(keeps(part) for part in ast.walk(call) if part is not call):
                logs.update(range(each.lineno, each.end_lineno + 1))
        elif isinstance(each, ast.stmt):
            others.add(each.lineno)
    return logs - others


def _site(unless_logged=False):
    """The file and line of the user's that led to this call.

    None if a library does it for its own ends as it loads, or if it is only for a log.
    """
    frame, nearest = sys._getframe(1), None
    while frame:
        module = str(frame.f_globals.get("__name__"))
        file = frame.f_code.co_filename
        if module != __name__:
            site = f"{os.path.basename(file)}:{frame.f_lineno}"
            if _is_users(module):
                return None if unless_logged and frame.f_lineno in _log_lines(file) else site
            if frame.f_code.co_name == "<module>":
                return None
            if unless_logged and module.partition(".")[0] in _LOGGERS:
                return None
            nearest = nearest or site
        elif frame.f_code.co_name == "run":
            break
        frame = frame.f_back
    return nearest


def _escape(site, what):
    """Ends the process, so that no `except` can hide it."""
    _leave_if_replaced()
    if _play.request is None and _play.unread is None:
        _read()
    _write({"escaped": f"{site}: {what}"})
    _exit(1)


def _ask(question):
    """Asks Hustings in the middle of an input."""
    _leave_if_replaced()
    if _play.request is None:
        # Each node has a draw of its own, so each must load the rest of the program itself.
        _fork_for_each_node()
        _play.unread = _play.unread or _read()
        if json.loads(_play.unread)["type"] != "init":
            return {"value": 0, "now": 0}
    elif _play.request["type"] == "property":
        _escape(_site(), "a property cannot use chance or the clock")
    _write(question)
    return json.loads(_play.lines.readline() or _exit(0))


def _draw(question):
    value = _ask(question)["value"]
    if _play.request is None:
        _play.drawn_at_load.append(value)
    return value


def _below(bound):
    if bound <= _FEW:
        return _draw({"choose": bound}) if bound > 1 else 0
    return (0, bound // 2, bound - 1)[_draw({"choose": 3, "sampled": True})]


class _Timer:
    """`threading.Timer`. Hustings counts its interval in milliseconds."""

    def __init__(self, interval, function, args=None, kwargs=None):
        self.interval, self.function = interval, function
        self.args, self.kwargs = args or (), kwargs or {}
        self.daemon = self._started = self._cancelled = False

    def start(self):
        if self._started:
            raise RuntimeError("threads can only be started once")
        if type(self).run is not _Timer.run:
            _escape(_site(), "starts a thread")
        self._started = True
        if not self._cancelled:
            # Names must come round again, or no heartbeat would close into a cycle.
            name = site = _site()
            for count in itertools.count(2):
                if name not in _play.timers:
                    break
                name = f"{site}#{count}"
            _play.timers[name] = self
            self._set(name)

    def _set(self, name):
        # Even the shortest wait lets time pass.
        _set_timer(name, "set", max(round(self.interval * 1000), int(self.interval > 0)))

    def cancel(self):
        self._cancelled = True
        for name in [name for name, timer in _play.timers.items() if timer is self]:
            del _play.timers[name]
            _set_timer(name, "cancel", None)

    def run(self):
        self.function(*self.args, **self.kwargs)

    def is_alive(self):
        return self in _play.timers.values()

    def join(self, timeout=None):
        if self.is_alive():
            _escape(_site(), "waits for a timer's thread")

    def setDaemon(self, daemon):
        self.daemon = daemon


class _StandIn:
    """Takes a function's place. Like a built-in one, it is not bound when a class holds it."""

    def __init__(self, real, function):
        self.__name__, self.real, self.function = real.__name__, real, function

    def __call__(self, *args, **named):
        return self.function(self.real, *args, **named)


_replaced = {}


def _replace(owner, names, function):
    """Makes each of the owner's functions call `function`, with the real one and its arguments."""
    for name in names.split():
        real = getattr(owner, name, None)
        if real and isinstance(owner, type):
            setattr(owner, name, (lambda real: lambda *a, **k: function(real, *a, **k))(real))
        elif real:
            _rebind(owner, name, _StandIn(real, function))


def _rebind(module, name, value):
    real = getattr(module, name)
    _replaced[id(real)] = real, value
    setattr(module, name, value)


def _forbid(owner, names, what, unless_logged=False):
    def guard(real, *args, **named):
        site = _site(unless_logged)
        return _escape(site, what) if site else real(*args, **named)

    _replace(owner, names, guard)


def _seconds():
    """The time in the run, or None if the real one will do."""
    site = _site(unless_logged=True)
    return site and _EPOCH + _ask({"clock": True, "at": site})["now"] / 1000


class _DateTimeType(type):
    def __instancecheck__(cls, value):
        return cls.__subclasscheck__(type(value))

    def __subclasscheck__(cls, kind):
        return type.__subclasscheck__(cls.__base__ if cls is _DateTime else cls, kind)


class _DateTime(datetime.datetime, metaclass=_DateTimeType):
    __slots__ = ()

    @classmethod
    def now(cls, tz=None):
        return cls.fromtimestamp(time.time(), tz)

    @classmethod
    def utcnow(cls):
        return cls.now(datetime.timezone.utc).replace(tzinfo=None)


def _take_chance():
    def is_coin(generator):
        unseeded = vars(generator).get("_unseeded", isinstance(generator, random.SystemRandom))
        return unseeded and _site(unless_logged=True)

    def seed(real, generator, a=None, *more, **named):
        generator._unseeded = a is None
        real(generator, a, *more, **named)

    def setstate(real, generator, state):
        generator._unseeded = False
        real(generator, state)

    def below(real, generator, bound):
        return _below(bound) if is_coin(generator) else real(generator, bound)

    def bits(real, generator, count):
        return _below(2**count) if is_coin(generator) else real(generator, count)

    def fraction(real, generator):
        return _below(2**53) / 2**53 if is_coin(generator) else real(generator)

    _replace(random.Random, "seed", seed)
    _replace(random.Random, "setstate", setstate)
    for kind in (random.Random, random.SystemRandom):
        _replace(kind, "_randbelow", below)
        _replace(kind, "getrandbits", bits)
        _replace(kind, "random", fraction)
    shared = random.seed.__self__
    shared._unseeded = True
    for name in ("seed", "setstate", "getrandbits", "random"):
        _rebind(random, name, getattr(shared, name))


def _take_time():
    def seconds(real):
        return _seconds() or real()

    def nanoseconds(real):
        now = _seconds()
        return round(now * 1000) * 10**6 if now else real()

    _replace(time, "time monotonic perf_counter", seconds)
    _replace(time, "time_ns monotonic_ns perf_counter_ns", nanoseconds)
    _replace(time, "clock_gettime", lambda real, clock: _seconds() or real(clock))
    _replace(
        time, "localtime gmtime ctime", lambda real, at=None: real(_seconds() if at is None else at)
    )
    _replace(time, "asctime", lambda real, at=None: real(at or time.localtime()))
    _replace(time, "strftime", lambda real, form, at=None: real(form, at or time.localtime()))
    _DateTime.__name__ = _DateTime.__qualname__ = _DateTime.__module__ = "datetime"
    _rebind(datetime, "datetime", _DateTime)
    _rebind(threading, "Timer", _Timer)


def _take_control():
    _take_chance()
    _take_time()
    _forbid(threading.Thread, "start", "starts a thread")
    _forbid(_thread, "start_new_thread", "starts a thread")
    _forbid(socket.socket, "__init__", "opens a socket")
    _forbid(socket, "getaddrinfo gethostbyname", "looks up a host")
    _forbid(subprocess.Popen, "__init__", "starts a process")
    _forbid(os, "system fork forkpty posix_spawn posix_spawnp execv execve", "starts a process")
    _forbid(time, "sleep", "sleeps")
    _forbid(select, "select", "sleeps")
    _forbid(threading.Condition, "wait", "waits for another thread")
    _forbid(signal, "alarm setitimer", "sets a timer of the system's")
    _forbid(time, "process_time process_time_ns thread_time", "reads the CPU's clock", True)
    _forbid(os, "urandom", "reads the system's random bytes", True)
    # A line such as `from time import sleep` may have come before this module's import.
    for module in filter(_is_users, list(sys.modules)):
        variables = vars(sys.modules[module])
        variables.update(
            {n: _replaced[id(v)][1] for n, v in variables.items() if id(v) in _replaced}
        )


# A node that is one function. It runs on this stack, and `receive` answers Hustings.


class _Replaced(BaseException):
    """Unwinds the function of a node that is no longer being played."""


class _Blocking(Node):
    """What a function is given as its node."""

    def receive(self, timeout=None):
        """Waits for a message, and gives it and its sender: None, None after `timeout` seconds."""
        _leave_if_replaced()
        if _blocked.first:
            first, _blocked.first = _blocked.first, None
            return first
        if _blocked.frame:
            raise RuntimeError("a timer's callback cannot call receive()")
        if timeout is not None:
            _Timer(timeout, None)._set("receive")
        _blocked.frame = sys._getframe(1)
        while True:
            _reply(self)
            request = _next(type(self)) or _exit(0)
            if request["type"] == "init":
                _play.unread, _play.unwinding = json.dumps(request).encode() + b"\n", True
                raise _Replaced
            if request["type"] == "receive" or request.get("name") == "receive":
                break
            _handle(self, request)
        _blocked.frame, self.port = None, request.get("port")
        if timeout is not None and request["type"] == "receive":
            self.cancel_timer("receive")
        return request.get("message"), request.get("from")

    def setup(self):
        vars(_blocked).update(begun=False, first=None, frame=None, held=[])

    def on_start(self):
        if not _blocked.begun:
            _blocked.begun = True
            type(self).function(self)
            _leave_if_replaced()

    def on_message(self, message, sender):
        if not _blocked.begun:
            _blocked.first = message, sender
            self.on_start()

    def snapshot(self):
        state, frame, at = super().snapshot(), _blocked.frame, []
        while frame and frame.f_code is not _Blocking.on_start.__code__:
            code = frame.f_code
            if code not in _blocked.codes:
                return {**state, "<at>": _Unseen(f"the place of receive() in {code.co_name}")}
            spent = () if at else _blocked.spent.get((code.co_filename, frame.f_lineno), ())
            for name, value in sorted(frame.f_locals.items()):
                if value is not self and (name not in spent or name in code.co_cellvars):
                    state[f"{code.co_name}.{name}" + "'" * len(at)] = value
            at.append(f"{code.co_name}:{frame.f_lineno}+{_instruction(code, frame.f_lasti)}")
            frame = frame.f_back
        state["<at>"] = " in ".join(at) or ("end" if _blocked.begun else "beginning")
        if any(_blocked.held):
            state["<held>"] = [tuple(values) for values in _blocked.held]
        return state


_blocked = types.SimpleNamespace(codes=set(), spent={})


@functools.lru_cache(maxsize=None)
def _instruction(code, offset):
    """Where an instruction begins. A frame may point into the cache that follows it."""
    while code.co_code[offset] == 0:
        offset -= 2
    return offset


class _Held(list):
    """What a statement has worked out so far, such as the iterator of a `for`.

    Python keeps that where it cannot be read, so `_Holding` makes each statement show it here.
    """

    def __enter__(self):
        _blocked.held.append(self)

    def __exit__(self, *exception):
        _blocked.held.pop()

    @staticmethod
    def keep(value):
        _blocked.held[-1].append(value)
        return value

    @staticmethod
    def drop(value):
        _blocked.held[-1].clear()
        return value

    @staticmethod
    def reraise(_):
        """Begins each `except`, which must not keep a replaced node going."""
        if _play.unwinding:
            raise _Replaced

    @staticmethod
    def loop(values):
        return _Held.keep(_Held.drop(iter(values)))


class _Holding(ast.NodeTransformer):
    """Rewrites the statements of a file's plain functions to use `_Held`."""

    def __init__(self, file):
        self.file, self.tries = file, 0

    def call(self, method, value):
        held = ast.Name("__held__", ast.Load())
        call = ast.Call(ast.Attribute(held, method, ast.Load()), [value], [])
        return ast.copy_location(call, value)

    def visit_Call(self, call):
        return self.call("keep", self.generic_visit(call))

    def visit_Lambda(self, later):
        return later

    visit_GeneratorExp = visit_AsyncFunctionDef = visit_Lambda

    def visit_FunctionDef(self, function):
        if not any(isinstance(each, (ast.Yield, ast.YieldFrom)) for each in ast.walk(function)):
            function.body = list(map(self.statement, function.body))
        return function

    def visit_ClassDef(self, scope):
        for each in ast.iter_child_nodes(scope):
            if isinstance(each, (ast.FunctionDef, ast.ClassDef)):
                self.visit(each)
            elif not isinstance(each, ast.expr):
                self.visit_ClassDef(each)
        return scope

    visit_Module = visit_ClassDef

    def statement(self, each):
        if isinstance(each, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            return self.visit(each)
        is_try = hasattr(each, "handlers")
        self.tries += is_try
        for part in (each, *getattr(each, "handlers", ()), *getattr(each, "cases", ())):
            for block in {"body", "orelse", "finalbody"}.intersection(part._fields):
                setattr(part, block, list(map(self.statement, getattr(part, block))))
        self.tries -= is_try
        for handler in getattr(each, "handlers", ()):
            nothing = ast.copy_location(ast.Constant(None), handler)
            handler.body.insert(0, ast.Expr(self.call("reraise", nothing)))
        heads = [p for p in ast.iter_child_nodes(each) if isinstance(p, (ast.expr, ast.withitem))]
        parts = [part for head in heads for part in ast.walk(head)]
        steps = sum(isinstance(part, (ast.Call, ast.comprehension)) for part in parts)
        if steps == 1 and isinstance(each, ast.Assign) and not self.tries:
            # The last message is about to be overwritten, and would only multiply the states.
            if isinstance(each.value, ast.Call):
                stored = [p for p in parts if isinstance(getattr(p, "ctx", None), ast.Store)]
                names = {part.id for part in stored if isinstance(part, ast.Name)}
                _blocked.spent[self.file, each.lineno] = names
        if steps < 2 and not isinstance(each, (ast.For, ast.With)):
            return each
        for field, part in ast.iter_fields(each):
            if field == "items":
                for item in part:
                    item.context_expr = self.call("keep", self.visit(item.context_expr))
            elif isinstance(part, ast.expr):
                method = {"iter": "loop", "test": "drop", "subject": "drop"}.get(field)
                setattr(
                    each, field, self.call(method, self.visit(part)) if method else self.visit(part)
                )
        held = ast.Call(ast.Name("__held__", ast.Load()), [], [])
        return ast.copy_location(ast.With([ast.withitem(held)], [each]), each)


def _as_class(function, declares):
    """The class of nodes that run a function. The program's functions get code that uses `_Held`."""
    builtins.__held__ = _Held

    @functools.lru_cache(maxsize=None)
    def codes(file):
        tree = _Holding(file).visit(ast.parse("".join(linecache.getlines(file))))
        found = [compile(ast.fix_missing_locations(tree), file, "exec", dont_inherit=True)]
        for code in found:
            found += (each for each in code.co_consts if type(each) is types.CodeType)
        # The flags are those of generators and coroutines.
        _blocked.codes.update(code for code in found if not code.co_flags & 0x2A0)
        return found

    for each in gc.get_objects():
        if type(each) is types.FunctionType and _is_users(each.__globals__.get("__name__")):
            key = operator.attrgetter("co_name", "co_firstlineno", "co_freevars")
            same = [
                code for code in codes(each.__code__.co_filename) if key(code) == key(each.__code__)
            ]
            if len(same) == 1:
                each.__code__ = same[0]
    members = {"function": staticmethod(function), "__module__": function.__module__}
    return type(
        function.__name__, (_Blocking,), {**members, "declares": {"starts": "all", **declares}}
    )


def _leave_if_replaced():
    """A function that will not unwind, as under `contextlib.suppress`, is left where it is."""
    if _play.unwinding:
        _play.unwinding = False
        _fork_for_each_node()
        _serve(_play.node_class)
        _exit(0)


# The protocol.


#: Every line is one object, so the tests that `json.loads` makes would only cost time.
_parse = json.JSONDecoder().raw_decode


def _read():
    line, _play.unread = _play.unread, None
    return _play.lines.readline() if line is None else line


def _write(answer):
    _play.replies.write(json.dumps(answer).encode() + b"\n")
    _play.replies.flush()


def _exit(code):
    sys.stderr.flush()
    os._exit(code)


def _next(node_class):
    """The next input for a node, or None at the end."""
    while line := _read():
        _play.line = line.decode()
        _play.request = request = _parse(_play.line)[0]
        if request["type"] != "property":
            return request
        _write({"holds": _holds(node_class, request)})
    return None


def _handle(node, request):
    kind = request["type"]
    node.port = request.get("port")
    if kind == "init":
        node.setup()
        _play.attributes = _attributes(node)
    elif kind == "start":
        node.on_start()
    elif kind == "receive":
        node.on_message(request["message"], request["from"])
    elif kind == "timeout" and request["name"] in _play.timers:
        _play.timers.pop(request["name"]).run()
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


def _reply(node):
    reply, _play.effects = _play.effects, {}
    if "cancel" in reply:
        reply["cancel"] = list(reply["cancel"])
    reply["leader"] = node.leader
    reply["candidate"] = bool(node.candidate)
    reply["state"] = _state(node)
    declares = node.declares or {}
    if declares.get("leadership") == "per-term":
        reply["term"] = getattr(node, "term", 0)
    _play.stores |= node.stored is not None
    if _play.stores:
        reply["stored"] = node.stored
    if _properties:
        reply["view"] = _view(node)
        declares = {**declares, "properties": {n: when for n, (when, _) in _properties.items()}}
    if _play.request["type"] == "init":
        reply["declares"] = declares or None
        # Many a node has `votes` of its own, which it has counted.
        if declares.get("quorum") or declares.get("leadership") in ("per-term", "exclusive"):
            reply.update((n, False) for n in ("votes", "stands") if getattr(node, n, True) is False)
    _write(reply)


def _serve(node_class):
    node = None
    while request := _next(node_class):
        if request["type"] == "init":
            _play.globals.restore(keep_caches=node is not None and not _play.by_default)
            _play.effects, _play.timers = {}, dict(_play.timers_at_load)
            for name, timer in _play.timers.items():
                timer._set(name)
            init = _parse(_play.line)[0]
            _play.stores = init.pop("stored", None) is not None
            _play.given = {
                "init": init,
                **{name: init[name] for name in ("id", "peers", "members")},
            }
            if "parameters" in (node_class.declares or ()):
                defaults = node_class.declares["parameters"]
                _play.given["parameters"] = {**defaults, **init.get("parameters", {})}
            node = node_class(request)
        try:
            _handle(node, request)
        except _Replaced:
            _play.unwinding = False
        else:
            _reply(node)


def _fork_for_each_node():
    """Gives each node a copy of this process as it is now, and returns only in the copies."""
    if _play.forked:
        return
    _play.forked = True
    child = inputs = outputs = None
    while line := _read():
        if not child or json.loads(line)["type"] == "init":
            if child:
                inputs.close()
                outputs.close()
                os.waitpid(child, 0)
            down, up = os.pipe(), os.pipe()
            child = os.fork.real()
            os.close(down[0 if child else 1])
            os.close(up[1 if child else 0])
            if not child:
                _play.lines, _play.replies = os.fdopen(down[0], "rb"), os.fdopen(up[1], "wb")
                return
            inputs, outputs = os.fdopen(down[1], "wb"), os.fdopen(up[0], "rb")
        inputs.write(line)
        inputs.flush()
        reply = outputs.readline()
        if not reply:
            _exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        _play.replies.write(reply)
        _play.replies.flush()
    _exit(0)


def run(node, declares=None):
    """Plays nodes, one after another, until Hustings has finished.

    `node` is a subclass of `Node`, or a function that takes a node and loops on its `receive()`.
    Such a function has its `declares` here.
    """
    bases = itertools.takewhile(lambda base: base is not Node, getattr(node, "__mro__", [node]))
    homes = {base.__module__.partition(".")[0] for base in bases}
    _play.packages = {"__main__", *homes} - {"abc", "builtins", "typing"}
    _is_users.cache_clear()
    if not isinstance(node, type):
        node = _as_class(node, declares or {})
    elif declares:
        node.declares = declares
    _play.node_class, _play.timers_at_load = node, _play.timers
    _play.globals = _Globals(node)
    if not _play.globals.restorable:
        _fork_for_each_node()
    _serve(node)
    if _play.forked:
        _exit(0)


_take_control()
