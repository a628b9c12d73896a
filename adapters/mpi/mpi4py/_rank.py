"""One rank: it tells Hustings what it sends and waits for, and is told which message comes.

The clock, the process id, sleep and unseeded random numbers are simulated.
"""

import ast
import atexit
import contextlib
import gc
import importlib.util
import io
import json
import math
import os
import random
import sys
import tempfile
import threading
import time
import types

#: A communicator has three contexts: its own, then these two.
COLLECTIVE, RECEIPT = 1, 2
_TICKS = 1024
_HERE = os.path.dirname(__file__)
_LIBRARY = os.path.dirname(os.__file__)

#: The posted receives, in order.
posted = []
#: `failing` is set while polls are being failed.
me = types.SimpleNamespace(
    failing=None, sends=0, now=0, reads=0, read_clock=False, drew=False, unseeded={}
)


# Lines to and from Hustings.


def _say(text):
    data = text.encode()
    while data:
        data = data[os.write(me.out, data) :]


def tell(**item):
    """Each item is written at once, so that the parent can end the line if the rank dies."""
    _say("," + json.dumps(item))


def _listen():
    line = b""
    while not line.endswith(b"\n"):
        line += os.read(me.lines, 65536) or os._exit(0)
    if not line.startswith(b"["):
        _say('{"escaped":"it is an MPI program, so give --leader-pattern"}\n')
        os._exit(0)
    _say('{"do":[0')
    return json.loads(line) or os._exit(0)


def _end_line():
    end = os.lseek(me.printed, 0, os.SEEK_END)
    text = os.pread(me.printed, end, max(0, end - 500_000)) if end else b""
    if end:
        os.ftruncate(me.printed, 0)
        os.lseek(me.printed, 0, os.SEEK_SET)
    _say(f'],"out":{json.dumps(text.decode(errors="replace"))}}}\n')


def _flush():
    _note_draws()
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(Exception):
            stream.flush()


def _ask():
    _flush()
    _end_line()
    me.sends = me.reads = 0
    return _listen()


def _stop_failing():
    if me.failing and me.failing.repeated:
        tell(waited=me.failing.last - me.failing.began)
    me.failing = None


def _is_users(file):
    return bool(file) and not file.startswith((_HERE, _LIBRARY, "<")) and "-packages" not in file


def caller():
    """The program's call into this package: its name, and its place."""
    frame = sys._getframe()
    while frame.f_back.f_code.co_filename.startswith(_HERE) and frame.f_back.f_code is not _RUN:
        frame = frame.f_back
    return frame.f_code.co_name, _place(frame.f_back, frame.f_back.f_lineno)


def _place(frame, line):
    return f"{os.path.basename(frame.f_code.co_filename)}:{line}"


def fail(kind, text, at=None):
    """Ends the rank. The kind is error, misaddressed, outgrown, abort or unsupported."""
    call, place = caller()
    _stop_failing()
    tell(**{kind: text.replace("<call>", call)}, at=at or place)
    _flush()
    os._exit(1)


# Messages. A pattern is a context, a source and a tag, with -1 for any.


def emit(data, shown, to, context, tag, sync=0):
    me.sends += 1
    if me.sends > 10_000:
        fail("unsupported", "sends over 10,000 messages without waiting")
    _stop_failing()
    tell(send=[to, context, tag, sync], call=caller()[0], data=data.hex(), shown=shown)


def _count_failure():
    failing = me.failing
    failing.failed += 1
    most = 2000 if failing.skip == -1 else 200_000
    if failing.skip < 0 and (failing.failed > most or me.now - failing.began > 3600 * _TICKS):
        tell(cost=25)
        tell(spins=1)
        _ask()


def _fails(wanted):
    """Whether to fail this poll. Hustings learns of each different one, until a loop ends."""
    failing = me.failing
    if failing.message:
        failing.skip -= 1
        return failing.skip >= 0
    if wanted in failing.seen:
        failing.repeated = True
    elif failing.repeated:
        return False
    else:
        tell(polled=wanted, after=len(failing.seen))
        failing.seen.append(wanted)
    failing.last = me.now
    _count_failure()
    return True


def wait(needed, probes, polls):
    """Waits for one message. Gives it if a probe saw it, None if a receive took it, else False."""
    wanted = [request.pattern for request in posted] + [needed] * probes
    if polls and me.failing and _fails(wanted):
        return False
    if not (polls and me.failing and me.failing.message):
        _stop_failing()
        call, at = caller()
        tell(wait=wanted, needs=needed, polls=int(polls), call=call, at=at)
        skip, *message = _ask()
        me.failing = types.SimpleNamespace(
            skip=skip, message=message, failed=0, seen=[], repeated=False, began=me.now
        )
        if polls and _fails(wanted):
            return False
    source, context, tag, sync, data = me.failing.message
    me.failing, message = None, (source, tag, bytes.fromhex(data))
    for request in posted:
        within, sender, label = request.pattern
        if within == context and sender in (source, -1) and label in (tag, -1):
            posted.remove(request)
            request.deliver(*message)
            if sync:
                emit(b"", [], source, context + RECEIPT, tag)
            return None
    tell(peeked=1)
    return message


# Time and chance. The seed decides when the job starts, and the ranks start in one second.


def _note_clock():
    if not me.read_clock:
        me.read_clock = True
        tell(clock=1)


def clock():
    """It speeds up while it is being watched, so that a timeout comes soon."""
    _note_clock()
    me.now += 1 + me.reads // 16
    me.reads += 1
    return (me.start + me.now) / _TICKS


def _sleep(seconds):
    ticks = math.ceil(seconds * _TICKS)
    me.now += ticks
    if me.failing:
        _count_failure()
    elif ticks > 0:
        tell(sleep=ticks)
        _ask()


def _getpid():
    _note_clock()
    return me.pid


def _chance():
    if not me.drew:
        me.drew = True
        tell(chance=1)


def _urandom(count):
    _chance()
    return bytes(me.entropy.getrandbits(8) for _ in range(count))


def _note_draws():
    if not me.drew and any(state() != first for state, first in me.unseeded.items()):
        _chance()


def _seeder(real, state=None):
    """Stands for a generator's `seed`. Its draws are chance unless the seed is the program's."""

    def seed(*given, **named):
        own = given[: state is None]
        values = [value for value in (*given[len(own) :], *named.values()) if value is not None]
        _note_draws()
        me.unseeded.pop(state, None)
        if me.read_clock:
            _chance()
        real(*own, *values or [int.from_bytes(_urandom(4), "big")])

    return seed


def _simulate(rank, seed):
    job, me.entropy = random.Random(seed), random.Random((seed << 16) + rank + 1)
    me.start = (1_700_000_000 + job.randrange(10**6)) * _TICKS
    me.start += me.entropy.randrange(16) * 32 + rank % 32
    me.pid = job.randrange(1000, 30_000) + rank
    for name in ("time", "monotonic", "perf_counter", "process_time"):
        setattr(time, name, clock)
        setattr(time, name + "_ns", lambda: int(clock() * _TICKS) * 976_562)
    time.sleep, os.getpid, os.urandom, random._urandom = _sleep, _getpid, _urandom, _urandom
    generators = {random: random.getstate}
    numpy = sys.modules.get("numpy.random")
    if numpy:
        generators[numpy] = lambda: (numpy.get_state()[1].tobytes(), numpy.get_state()[2])
    for module, state in generators.items():
        module.seed(me.entropy.getrandbits(32))
        module.seed, me.unseeded[state] = _seeder(module.seed, state), state()
    random.Random.seed = _seeder(random.Random.seed)
    threading.Thread.start = lambda _: fail("unsupported", "starts a thread")


# The forks.


class _NoInput(io.TextIOBase):
    def read(self, size=-1):
        fail("unsupported", "reads its input; name a file for that in HUSTINGS_STDIN")

    readline = read


def _load():
    """The script's code. Its libraries are loaded once, and its own modules by each rank."""
    file = getattr(sys.modules["__main__"], "__file__", None)
    with open(file or sys.exit("mpi4py: the program must be a file"), "rb") as script:
        tree = ast.parse(script.read(), file)
    for line in tree.body:
        for each in line.names if isinstance(line, (ast.Import, ast.ImportFrom)) else ():
            name = getattr(line, "module", each.name)
            with contextlib.suppress(Exception):
                if not _is_users(importlib.util.find_spec(name.partition(".")[0]).origin):
                    __import__(name)
    main = types.ModuleType("__main__")
    main.__file__, main.__package__ = file, sys.modules["__main__"].__package__
    for name, module in list(sys.modules.items()):
        if _is_users(getattr(module, "__file__", None)):
            del sys.modules[name]
    sys.modules["__main__"] = main
    return compile(tree, file, "exec", dont_inherit=True)


def _run(code):
    """As in mpi4py, any exit finalizes."""
    try:
        exec(code, vars(sys.modules["__main__"]))
    except SystemExit:
        pass
    except BaseException as error:
        at, step = None, error.__traceback__
        while step:
            if _is_users(step.tb_frame.f_code.co_filename):
                at = _place(step.tb_frame, step.tb_lineno)
            step = step.tb_next
        kind = "outgrown" if isinstance(error, LookupError) else "error"
        kind = "unsupported" if isinstance(error, ImportError) else kind
        fail(kind, f"raises {type(error).__name__}: {error}", at)
    atexit._run_exitfuncs()
    _stop_failing()
    tell(finalized=1)
    _flush()
    os._exit(0)


_RUN = _run.__code__


def serve(join):
    """Plays ranks until Hustings has finished. It never returns."""
    if os.isatty(0):
        sys.exit("This mpi4py is for: hustings check --program CMD --leader-pattern REGEX")
    printed = tempfile.TemporaryFile()
    me.out = int(os.environ.get("HUSTINGS_REPLIES") or os.dup(1))
    me.lines, me.printed = os.dup(0), printed.fileno()
    os.dup2(2, 1)
    code = _load()
    sys.stdout.flush()
    gc.freeze()
    while True:
        rank, size, seed = _listen()
        child = os.fork()
        if not child:
            break
        tell(end=os.waitpid(child, 0)[1])
        _end_line()
    # Under `python -u`, each part of a print would be a call to the system.
    sys.stdout.reconfigure(write_through=False)
    os.dup2(me.printed, 1)
    os.dup2(me.printed, 2)
    given = os.environ.get("HUSTINGS_STDIN")
    sys.stdin = open(os.devnull if rank else given) if rank or given else _NoInput()
    tell(cost=25)
    _simulate(rank, seed)
    join(rank, size)
    _run(code)
