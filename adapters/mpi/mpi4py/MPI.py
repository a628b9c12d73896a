"""The calls of mpi4py that elections use. Any other fails with its name."""

import functools
import itertools
import operator
import pickle
import struct
import zlib

from . import _rank

# Libraries disagree on what a rank of -1 means, so here it is an error.
ANY_TAG, ANY_SOURCE, PROC_NULL, UNDEFINED, SUCCESS = -1, -2, -3, -32766, 0
IN_PLACE = object()
Exception = type("Exception", (RuntimeError,), {})


def __getattr__(name):
    if name.startswith("_"):
        raise AttributeError(name)
    _rank.fail("unsupported", f"uses MPI.{name}")


class _Partial:
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        _rank.fail("unsupported", f"uses {type(self).__name__}.{name}")


class Datatype(_Partial):
    def __init__(self, code):
        self.code, self.size = code, struct.calcsize(code)

    def Get_size(self):
        return self.size


CHAR, BYTE, BOOL, SHORT, UNSIGNED_SHORT, INT, UNSIGNED = map(Datatype, "bB?hHiI")
LONG, UNSIGNED_LONG, LONG_LONG, UNSIGNED_LONG_LONG, FLOAT, DOUBLE = map(Datatype, "lLqQfd")
INT8_T, INT16_T, INT32_T, INT64_T = SIGNED_CHAR, _, INTEGER, _ = CHAR, SHORT, INT, LONG_LONG
UINT8_T, UINT16_T, UINT32_T, UINT64_T = BYTE, UNSIGNED_SHORT, UNSIGNED, UNSIGNED_LONG_LONG
UNSIGNED_CHAR, C_BOOL = BYTE, BOOL
INT_INT = TWOINT = Datatype("ii")

MAX, MIN, SUM, PROD = max, min, operator.add, operator.mul
BAND, BOR, BXOR = operator.and_, operator.or_, operator.xor
LAND, LOR, LXOR = (lambda a, b: a and b), (lambda a, b: a or b), (lambda a, b: bool(a) != bool(b))


def MAXLOC(a, b):
    return tuple(a if a[0] > b[0] or a[0] == b[0] and a[1] <= b[1] else b)


def MINLOC(a, b):
    return tuple(a if a[0] < b[0] or a[0] == b[0] and a[1] <= b[1] else b)


class _Buffer:
    """An array, or a list of an array with its count, its datatype or both."""

    def __init__(self, given):
        array, *more = given if isinstance(given, (list, tuple)) else [given]
        view = memoryview(array)
        self.code = next((m.code for m in more if isinstance(m, Datatype)), view.format[-1])
        count = next((m for m in more if isinstance(m, int)), None)
        self.bytes = view.cast("B") if view.ndim else memoryview(array.reshape(1)).cast("B")
        if count is not None:
            self.bytes = self.bytes[: count * struct.calcsize(self.code)]

    def items(self, data=None):
        items = struct.iter_unpack(self.code, self.bytes if data is None else data)
        return [item if item[1:] else item[0] for item in items]

    def fill(self, data):
        if len(data) > len(self.bytes):
            _rank.fail("error", f"has room for {len(self.bytes)} bytes in <call>, not {len(data)}")
        self.bytes[: len(data)] = data

    def store(self, items):
        parts = (item if type(item) is tuple else [item] for item in items)
        self.fill(b"".join(struct.pack(self.code, *part) for part in parts))


def _pickled(value):
    shown = value if type(value) is int else repr(value)[:200]
    # The default repr has an address, and none of the contents.
    if type(value).__repr__ is object.__repr__:
        shown = f"{type(value).__name__}{getattr(value, '__dict__', '')}"[:200]
    return pickle.dumps(value), shown


def _raw(given):
    buffer = _Buffer(given)
    return bytes(buffer.bytes), repr(buffer.items()[:64])


class Status(_Partial):
    source, tag, error, count, cancelled = ANY_SOURCE, ANY_TAG, SUCCESS, 0, False

    def Get_source(self):
        return self.source

    def Get_tag(self):
        return self.tag

    def Get_error(self):
        return self.error

    def Get_count(self, datatype=BYTE):
        return UNDEFINED if self.count % datatype.size else self.count // datatype.size

    def Is_cancelled(self):
        return self.cancelled


def _named(name, function):
    """A copy of a function, which reports give that name."""
    copy = type(function)(function.__code__.replace(co_name=name), globals())
    copy.__defaults__ = function.__defaults__
    return copy


class Request(_Partial):
    """A receive, or a send, which is complete at once unless it is synchronous."""

    def __init__(self, comm=None, pattern=None, buffer=None):
        self._comm, self.pattern, self._buffer = comm, pattern, buffer
        self._active, self._value, self._status = comm is not None, None, Status()
        if pattern:
            _rank.posted.append(self)

    def __bool__(self):
        return self._active

    def __eq__(self, other):
        return self is other or isinstance(other, Request) and not (self or other)

    __hash__ = object.__hash__

    def deliver(self, source, tag, data):
        self._comm._describe(self._status, source, tag, data)
        self.pattern = None
        if self._buffer is not None:
            _Buffer(self._buffer).fill(data)
        elif data:
            self._value = pickle.loads(data)

    def _release(self, status):
        if status is not None:
            vars(status).update(vars(self._status))
        value, self._value, self._active = self._value, None, False
        return value

    @staticmethod
    def _all(requests, polls, statuses):
        for request in requests:
            while request.pattern:
                if _rank.wait(request.pattern, False, polls) is False:
                    return False, None
        if statuses is not None:
            statuses += [Status() for _ in requests[len(statuses) :]]
        return True, list(map(Request._release, requests, statuses or itertools.repeat(None)))

    @staticmethod
    def _any(requests, polls, status):
        while any(requests):
            for index, request in enumerate(requests):
                if request and not request.pattern:
                    return index, True, request._release(status)
            if _rank.wait(None, False, polls) is False:
                return UNDEFINED, False, None
        return UNDEFINED, True, None

    def wait(self, status=None):
        return Request._all([self], False, [status])[1][0]

    def Wait(self, status=None):
        return Request._all([self], False, [status])[0]

    def test(self, status=None):
        done, values = Request._all([self], True, [status])
        return done, values and values[0]

    def Test(self, status=None):
        return self.test(status)[0]

    @staticmethod
    def waitall(requests, statuses=None):
        return Request._all(requests, False, statuses)[1]

    @staticmethod
    def Waitall(requests, statuses=None):
        return Request._all(requests, False, statuses)[0]

    @staticmethod
    def testall(requests, statuses=None):
        return Request._all(requests, True, statuses)

    @staticmethod
    def Testall(requests, statuses=None):
        return Request._all(requests, True, statuses)[0]

    @staticmethod
    def waitany(requests, status=None):
        return Request._any(requests, False, status)[::2]

    @staticmethod
    def Waitany(requests, status=None):
        return Request._any(requests, False, status)[0]

    @staticmethod
    def testany(requests, status=None):
        return Request._any(requests, True, status)

    @staticmethod
    def Testany(requests, status=None):
        return Request._any(requests, True, status)[:2]

    def Cancel(self):
        if self.pattern:
            _rank.posted.remove(self)
            self.pattern, self._status.cancelled = None, True

    def Free(self):
        self._active = False

    cancel, free = Cancel, Free


REQUEST_NULL = Request()


class Comm(_Partial):
    _contexts = 6
    _finalized = False

    def __init__(self, context=None, world=(), rank=UNDEFINED):
        self._context, self._world, self.rank, self.size = context, list(world), rank, len(world)

    def __bool__(self):
        return self._context is not None

    def Get_rank(self):
        return self.rank

    def Get_size(self):
        return self.size

    def Abort(self, errorcode=0):
        _rank.fail("abort", str(errorcode))

    def _world_rank(self, rank):
        if Comm._finalized:
            _rank.fail("error", "calls <call> after Finalize")
        if not 0 <= rank < self.size:
            kind = "error" if rank < 0 else "misaddressed"
            _rank.fail(
                kind, f"gives <call> the rank {rank}, but the ranks are 0 to {self.size - 1}"
            )
        return self._world[rank]

    def _pattern(self, source, tag, context=0):
        if tag < ANY_TAG:
            _rank.fail("error", f"gives <call> the tag {tag}")
        sender = -1 if source == ANY_SOURCE else self._world_rank(source)
        return self._context + context, sender, int(tag)

    def _describe(self, status, source, tag, data):
        if status is not None:
            status.source, status.tag, status.count = self._world.index(source), tag, len(data)

    def _send(self, contents, dest, tag, sync=0):
        if dest == PROC_NULL:
            return Request(self)
        if tag < 0:
            _rank.fail("error", f"gives <call> the tag {tag}")
        _rank.emit(*contents, self._world_rank(dest), self._context, int(tag), sync)
        return Request(self, self._pattern(dest, tag, _rank.RECEIPT) if sync else None)

    def _post(self, buffer, source, tag):
        request = Request(self, None if source == PROC_NULL else self._pattern(source, tag), buffer)
        request._status.source = PROC_NULL
        return request

    def _probe(self, source, tag, status, polls):
        seen = None
        while seen is None and source != PROC_NULL:
            seen = _rank.wait(self._pattern(source, tag), True, polls)
        if seen:
            self._describe(status, *seen)
        return seen is not False

    def send(self, obj, dest, tag=0):
        self._send(_pickled(obj), dest, tag)

    def Send(self, buf, dest, tag=0):
        self._send(_raw(buf), dest, tag)

    def isend(self, obj, dest, tag=0):
        return self._send(_pickled(obj), dest, tag)

    def Isend(self, buf, dest, tag=0):
        return self._send(_raw(buf), dest, tag)

    def ssend(self, obj, dest, tag=0):
        self.issend(obj, dest, tag).wait()

    def Ssend(self, buf, dest, tag=0):
        self.Issend(buf, dest, tag).wait()

    def issend(self, obj, dest, tag=0):
        return self._send(_pickled(obj), dest, tag, 1)

    def Issend(self, buf, dest, tag=0):
        return self._send(_raw(buf), dest, tag, 1)

    def irecv(self, buf=None, source=ANY_SOURCE, tag=ANY_TAG):
        return self._post(None, source, tag)

    def Irecv(self, buf, source=ANY_SOURCE, tag=ANY_TAG):
        return self._post(buf, source, tag)

    def recv(self, buf=None, source=ANY_SOURCE, tag=ANY_TAG, status=None):
        return self._post(None, source, tag).wait(status)

    def Recv(self, buf, source=ANY_SOURCE, tag=ANY_TAG, status=None):
        self._post(buf, source, tag).wait(status)

    def sendrecv(
        self,
        sendobj,
        dest,
        sendtag=0,
        recvbuf=None,
        source=ANY_SOURCE,
        recvtag=ANY_TAG,
        status=None,
    ):
        self.send(sendobj, dest, sendtag)
        return self.recv(None, source, recvtag, status)

    def Sendrecv(
        self,
        sendbuf,
        dest,
        sendtag=0,
        recvbuf=None,
        source=ANY_SOURCE,
        recvtag=ANY_TAG,
        status=None,
    ):
        self.Send(sendbuf, dest, sendtag)
        self.Recv(recvbuf, source, recvtag, status)

    def Sendrecv_replace(
        self, buf, dest, sendtag=0, source=ANY_SOURCE, recvtag=ANY_TAG, status=None
    ):
        self.Sendrecv(buf, dest, sendtag, buf, source, recvtag, status)

    def probe(self, source=ANY_SOURCE, tag=ANY_TAG, status=None):
        return self._probe(source, tag, status, False)

    def iprobe(self, source=ANY_SOURCE, tag=ANY_TAG, status=None):
        return self._probe(source, tag, status, True)

    Probe, Iprobe = _named("Probe", probe), _named("Iprobe", iprobe)
    bsend, Bsend, Rsend, ibsend, Ibsend, Irsend = send, Send, Send, isend, Isend, Isend

    # Collectives, as messages to and from the root. A rank leaves one as soon as its part is done.

    def _tag(self, root):
        return zlib.crc32(f"{_rank.caller()[0]} {root}".encode()) >> 1

    def _give(self, value, to, root):
        context = self._context + _rank.COLLECTIVE
        _rank.emit(*_pickled(value), self._world_rank(to), context, self._tag(root))

    def _take(self, source, root):
        request = Request(self, self._pattern(source, ANY_TAG, _rank.COLLECTIVE))
        value = request.wait()
        if request._status.tag != self._tag(root):
            where = f"where rank {self._world[source]} calls another collective"
            _rank.fail("error", f"calls <call> {where}, or gives another root")
        return value

    def gather(self, sendobj, root=0):
        if self.rank != root:
            return self._give(sendobj, root, root)
        own = pickle.loads(pickle.dumps(sendobj))
        return [own if rank == root else self._take(rank, root) for rank in range(self.size)]

    def scatter(self, sendobj, root=0):
        if self.rank != root:
            self._world_rank(root)
            return self._take(root, root)
        parts = [None] * self.size if sendobj is None else list(sendobj)
        if len(parts) != self.size:
            raise ValueError(f"expecting {self.size} items, got {len(parts)}")
        for rank, part in enumerate(parts):
            if rank != root:
                self._give(part, rank, root)
        return pickle.loads(pickle.dumps(parts[root]))

    def bcast(self, obj, root=0):
        return self.scatter([obj] * self.size, root)

    def allgather(self, sendobj):
        return self.bcast(self.gather(sendobj))

    def alltoall(self, sendobj):
        rows = self.gather(list(sendobj))
        return self.scatter(rows and map(list, zip(*rows)))

    def reduce(self, sendobj, op=SUM, root=0):
        parts = self.gather(sendobj, root)
        return parts and functools.reduce(op, parts)

    def allreduce(self, sendobj, op=SUM):
        return self.bcast(self.reduce(sendobj, op))

    def scan(self, sendobj, op=SUM):
        parts = self.gather(sendobj)
        return self.scatter(parts and itertools.accumulate(parts, op))

    def Barrier(self):
        self.allgather(None)

    barrier = Barrier

    def Bcast(self, buf, root=0):
        buffer = _Buffer(buf)
        buffer.store(self.bcast(buffer.items(), root))

    def _part(self, sendbuf, recvbuf):
        if sendbuf is not IN_PLACE:
            return _Buffer(sendbuf).items()
        return self._parts(recvbuf)[self.rank]

    def _parts(self, buf):
        items = _Buffer(buf).items()
        each = len(items) // self.size
        return [items[rank * each : (rank + 1) * each] for rank in range(self.size)]

    def Gather(self, sendbuf, recvbuf, root=0):
        parts = self.gather(self._part(sendbuf, recvbuf), root)
        if parts:
            _Buffer(recvbuf).store(sum(parts, []))

    def Allgather(self, sendbuf, recvbuf):
        _Buffer(recvbuf).store(sum(self.allgather(self._part(sendbuf, recvbuf)), []))

    def Scatter(self, sendbuf, recvbuf, root=0):
        part = self.scatter(self._parts(sendbuf) if self.rank == root else None, root)
        if recvbuf is not IN_PLACE:
            _Buffer(recvbuf).store(part)

    def Alltoall(self, sendbuf, recvbuf):
        parts = self._parts(recvbuf if sendbuf is IN_PLACE else sendbuf)
        _Buffer(recvbuf).store(sum(self.alltoall(parts), []))

    def Reduce(self, sendbuf, recvbuf, op=SUM, root=0):
        own = _Buffer(recvbuf if sendbuf is IN_PLACE else sendbuf).items()
        items = self.reduce(own, lambda a, b: list(map(op, a, b)), root)
        if items:
            _Buffer(recvbuf).store(items)

    def Allreduce(self, sendbuf, recvbuf, op=SUM):
        self.Reduce(sendbuf, recvbuf, op)
        self.Bcast(recvbuf)

    def Split(self, color=0, key=0):
        parts = self.allgather((color, key, Comm._contexts))
        context = max(part[2] for part in parts)
        Comm._contexts = context + 3
        if color == UNDEFINED:
            return COMM_NULL
        ranks = [rank for rank, part in enumerate(parts) if part[0] == color]
        ranks.sort(key=lambda rank: parts[rank][1])
        return Comm(context, [self._world[rank] for rank in ranks], ranks.index(self.rank))

    def Dup(self):
        return self.Split()

    Clone = Dup

    def Free(self):
        self._context = None


Intracomm = Comm
COMM_WORLD, COMM_SELF, COMM_NULL = Comm(), Comm(), Comm()


def _join(rank, size):
    COMM_WORLD.__init__(0, range(size), rank)
    COMM_SELF.__init__(3, [rank], 0)


def Wtime():
    return _rank.clock()


def Wtick():
    return 1 / 1024


def Get_processor_name():
    return "hustings"


def Init():
    pass


def Is_initialized():
    return True


def Finalize():
    Comm._finalized = True


def Is_finalized():
    return Comm._finalized
