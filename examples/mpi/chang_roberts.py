"""The Chang-Roberts election on a ring of ranks: a token is dropped where it meets a larger id.

Going up the ranks takes 2N - 1 tokens. With the argument "worst" they go down: N(N + 1) / 2.
"""

import sys

from mpi4py import MPI

TOKEN, ELECTED = 0, 1

comm, status = MPI.COMM_WORLD, MPI.Status()
rank, size = comm.Get_rank(), comm.Get_size()
step = -1 if "worst" in sys.argv else 1
successor, predecessor = (rank + step) % size, (rank - step) % size

comm.send(rank, successor, TOKEN)
sent = 1
while True:
    best = comm.recv(source=predecessor, status=status)
    if status.tag == ELECTED:
        break
    if best > rank:
        comm.send(best, successor, TOKEN)
        sent += 1
    elif best == rank:
        comm.send(best, successor, ELECTED)
if best != rank:
    comm.send(best, successor, ELECTED)

sys.stdout.write(f"rank {rank} sent {sent} tokens; the leader is {best}\n")
