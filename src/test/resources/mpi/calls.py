"""Asserts what mpi4py says of each call. It passes under the real one too."""

import sys
from array import array

print("This comes before the import.", flush=True)

from mpi4py import MPI  # noqa: E402

comm, status = MPI.COMM_WORLD, MPI.Status()
rank, size = comm.Get_rank(), comm.Get_size()
successor, predecessor = (rank + 1) % size, (rank - 1) % size

for value, tag in (10, 0), (20, 1), (30, 0), (40, 0):
    comm.send(value, successor, tag)
assert comm.probe(predecessor, 1, status) and (status.source, status.tag) == (predecessor, 1)
# The receive that was posted first gets the message that was sent first.
requests = [comm.irecv(source=predecessor), comm.irecv(source=predecessor, tag=0)]
assert requests[1].wait() == 30 and MPI.Request.waitany(requests) == (0, 10)
assert [comm.recv(source=predecessor, tag=tag) for tag in (0, MPI.ANY_TAG)] == [40, 20]

request = comm.irecv(source=predecessor, tag=5)
comm.ssend({"from": rank}, successor, 5)
assert MPI.Request.waitall([request]) == [{"from": predecessor}]
assert comm.sendrecv("self", rank, 6, source=rank, recvtag=6) == "self"

numbers = array("i", [rank, 7])
comm.Sendrecv_replace([numbers, MPI.INT], successor, source=predecessor, status=status)
assert list(numbers) == [predecessor, 7] and status.Get_count(MPI.INT) == 2
comm.Allreduce(MPI.IN_PLACE, numbers, MPI.SUM)
assert list(numbers) == [sum(range(size)), 7 * size]
everyone = array("i", [0] * size)
comm.Allgather(array("i", [rank]), everyone)
assert list(everyone) == list(range(size))

comm.Barrier()
assert comm.scatter(comm.gather(rank, root=size - 1), root=size - 1) == rank
assert comm.alltoall([(rank, to) for to in range(size)]) == [(by, rank) for by in range(size)]
assert comm.scan(rank) == sum(range(rank + 1))
assert comm.allreduce((-(rank // 2), rank), op=MPI.MAXLOC) == (0, 0)
assert comm.Split(0, -rank).rank == size - 1 - rank
sys.stdout.write(f"the leader is {comm.bcast(comm.reduce(rank, op=MPI.MAX))}\n")
