"""Right and wrong elections, chosen by the argument. elections.c has the same ones."""

import random
import sys
import time
from time import sleep

from mpi4py import MPI

TOKEN, ELECTED, ALIVE = range(3)
variant, comm, status = sys.argv[1], MPI.COMM_WORLD, MPI.Status()
rank, size = comm.rank, comm.size


def take(tag=MPI.ANY_TAG):
    while variant == "polls" and not comm.Iprobe(tag=tag):
        sleep(0.001)
    return comm.recv(tag=tag, status=status)


def ring(own):
    successor = (rank + 1) % size
    comm.send(own, successor, TOKEN)
    while True:
        got = take(TOKEN if variant == "wrong-tag" else MPI.ANY_TAG)
        if status.tag == ELECTED:
            if got != own:
                comm.send(got, successor, ELECTED)
            return got
        if got >= own:
            comm.send(got, successor, ELECTED if got == own else TOKEN)
            if variant == "early-exit" and got > own:
                sys.exit()


def flood():
    """The race is to take the last id that comes for the largest."""
    best = rank
    for other in set(range(size)) - {rank}:
        comm.send(rank, other, TOKEN)
    for _ in range(size - 1):
        got = take(TOKEN)
        if got > (rank if variant == "race" else best):
            best = got
    return best


def bully():
    """A rank leads if no larger one answers in time."""
    for other in range(rank + 1, size):
        comm.send(rank, other, TOKEN)
    answered, start = False, time.time()
    while answered or time.time() - start < 2:
        if comm.iprobe():
            got = take()
            if status.tag == ELECTED:
                return got
            if status.tag == TOKEN:
                comm.send(rank, got, ALIVE)
            answered |= status.tag == ALIVE
    for other in range(rank):
        comm.send(rank, other, ELECTED)
    return rank


if variant == "unsupported":
    comm.Spawn("more")
if variant == "raises" and rank == 2:
    raise ValueError("no such luck")
if variant == "seeded":
    random.seed(rank)
own = random.randrange(10**9) if variant in ("random", "seeded") else rank
if variant == "table":
    own = [30, 50, 10, 20][rank]
leader = flood() if variant in ("flood", "race") else bully() if variant == "bully" else ring(own)
print("the leader is", leader, end="")
