/* Asserts what the standard says of each call. It passes under a real MPI too, as C or C++. */
#include <assert.h>
#include <mpi.h>
#include <stddef.h>
#include <stdio.h>

#define WORLD MPI_COMM_WORLD

/* A name that the system's headers would take. */
int clock;
static int rank, size, next, previous;

static void order(void) {
  int values[] = {10, 20, 30, 40}, got[4], count, flag, index;
  MPI_Request requests[2];
  MPI_Status status;
  for (int i = 0; i < 4; i++) MPI_Send(&values[i], 1, MPI_INT, next, i == 1, WORLD);
  MPI_Probe(previous, 1, WORLD, &status);
  MPI_Get_count(&status, MPI_INT, &count);
  assert(count == 1 && status.MPI_SOURCE == previous && status.MPI_TAG == 1);
  /* The receive that was posted first gets the message that was sent first. */
  MPI_Irecv(&got[0], 1, MPI_INT, previous, MPI_ANY_TAG, WORLD, &requests[0]);
  MPI_Irecv(&got[1], 1, MPI_INT, previous, 0, WORLD, &requests[1]);
  MPI_Wait(&requests[1], &status);
  MPI_Waitany(2, requests, &index, &status);
  assert(index == 0 && requests[0] == MPI_REQUEST_NULL && got[0] == 10 && got[1] == 30);
  MPI_Recv(&got[3], 1, MPI_INT, previous, 0, WORLD, &status);
  MPI_Recv(&got[2], 1, MPI_INT, previous, MPI_ANY_TAG, WORLD, &status);
  assert(got[2] == 20 && got[3] == 40);

  MPI_Irecv(got, 1, MPI_INT, previous, 5, WORLD, &requests[0]);
  MPI_Ssend(&rank, 1, MPI_INT, next, 5, WORLD);
  MPI_Isend(&rank, 1, MPI_INT, rank, 6, WORLD, &requests[1]);
  MPI_Sendrecv(&rank, 1, MPI_INT, MPI_PROC_NULL, 0, &got[1], 1, MPI_INT, rank, 6, WORLD, &status);
  MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
  assert(got[0] == previous && got[1] == rank);

  MPI_Irecv(got, 1, MPI_INT, previous, 7, WORLD, &requests[0]);
  MPI_Cancel(&requests[0]);
  MPI_Wait(&requests[0], &status);
  MPI_Test_cancelled(&status, &flag);
  assert(flag);
}

static void types(void) {
  struct item { char mark; double weight; } mine[2] = {{'a', 0.5}, {'b', rank + 0.5}};
  int lengths[] = {1, 1};
  MPI_Aint places[] = {offsetof(struct item, mark), offsetof(struct item, weight)};
  MPI_Datatype parts[] = {MPI_CHAR, MPI_DOUBLE}, type;
  MPI_Type_create_struct(2, lengths, places, parts, &type);
  MPI_Type_commit(&type);
  MPI_Sendrecv_replace(mine, 2, type, next, 0, previous, 0, WORLD, MPI_STATUS_IGNORE);
  assert(mine[1].mark == 'b' && mine[1].weight == previous + 0.5);
}

/* Bytes that were never set must not look like a program that is not deterministic. */
static void unset_bytes(void) {
  char text[2000];
  text[0] = 0;
  MPI_Sendrecv_replace(text, sizeof text, MPI_CHAR, next, 0, previous, 0, WORLD, MPI_STATUS_IGNORE);
}

static int collectives(void) {
  int all[16], value = rank, sum, pair[] = {-rank / 2, rank}, best[2];
  double half = rank / 2.0;
  MPI_Barrier(WORLD);
  MPI_Gather(&rank, 1, MPI_INT, all, 1, MPI_INT, size - 1, WORLD);
  MPI_Scatter(all, 1, MPI_INT, &value, 1, MPI_INT, size - 1, WORLD);
  assert(value == rank);
  MPI_Allgather(&next, 1, MPI_INT, all, 1, MPI_INT, WORLD);
  assert(all[previous] == rank);
  MPI_Scan(&rank, &sum, 1, MPI_INT, MPI_SUM, WORLD);
  assert(sum == rank * (rank + 1) / 2);
  MPI_Allreduce(MPI_IN_PLACE, &half, 1, MPI_DOUBLE, MPI_SUM, WORLD);
  assert(half == size * (size - 1) / 4.0);
  MPI_Allreduce(pair, best, 1, MPI_2INT, MPI_MAXLOC, WORLD);
  assert(best[0] == 0 && best[1] == 0);
  MPI_Reduce(&rank, &value, 1, MPI_INT, MPI_MAX, 0, WORLD);
  MPI_Bcast(&value, 1, MPI_INT, 0, WORLD);
  return value;
}

static void communicators(void) {
  int own, from, to, periodic = 1, first = 1, second = 2;
  MPI_Comm reversed, ring;
  MPI_Comm_split(WORLD, 0, -rank, &reversed);
  MPI_Comm_rank(reversed, &own);
  assert(own == size - 1 - rank);
  MPI_Cart_create(WORLD, 1, &size, &periodic, 0, &ring);
  MPI_Cart_shift(ring, 0, 1, &from, &to);
  assert(from == previous && to == next);
  MPI_Send(&first, 1, MPI_INT, next, 0, ring);
  MPI_Sendrecv_replace(&second, 1, MPI_INT, next, 0, previous, 0, WORLD, MPI_STATUS_IGNORE);
  MPI_Recv(&first, 1, MPI_INT, previous, 0, ring, MPI_STATUS_IGNORE);
  assert(first == 1 && second == 2);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  next = (rank + 1) % size, previous = (rank + size - 1) % size;
  unset_bytes();
  order();
  types();
  communicators();
  printf("the leader is %d\n", collectives() + clock);
  return MPI_Finalize();
}
