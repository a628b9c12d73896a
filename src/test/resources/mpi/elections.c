/* Right and wrong elections, chosen by the argument. elections.py has the same ones. */
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define WORLD MPI_COMM_WORLD
enum { TOKEN, ELECTED, ALIVE };

static const char *variant;
static int rank, size, sent;

static int is(const char *name) { return strcmp(variant, name) == 0; }

static void post(int value, int to, int tag) {
  MPI_Send(&value, 1, MPI_INT, to, tag, WORLD);
  sent++;
}

static int take(int source, int tag, MPI_Status *status) {
  int value, done = 0;
  MPI_Request request;
  if (!is("polls")) {
    MPI_Recv(&value, 1, MPI_INT, source, tag, WORLD, status);
    return value;
  }
  MPI_Irecv(&value, 1, MPI_INT, source, tag, WORLD, &request);
  for (; !done; usleep(1000)) MPI_Test(&request, &done, status);
  return value;
}

static int ring(int id) {
  int table[] = {3, 4, 0, 1, 2};
  int next = is("table") ? table[rank] : is("no-modulo") ? rank + 1 : (rank + 1) % size;
  MPI_Status status;
  if (is("synchronous")) MPI_Ssend(&id, 1, MPI_INT, next, TOKEN, WORLD);
  else if (!is("rank-3-starts") || rank == 3) post(id, next, TOKEN);
  for (;;) {
    int got = take(MPI_ANY_SOURCE, is("wrong-tag") ? TOKEN : MPI_ANY_TAG, &status);
    if (status.MPI_TAG == ELECTED) {
      if (got != id || is("endless")) post(got, next, ELECTED);
      if (!is("endless")) return got;
    } else if (got >= id) {
      post(got, next, got == id ? ELECTED : TOKEN);
      if (is("early-exit") && got > id) return -2;
    } else if (is("rank-3-starts")) {
      post(id, next, TOKEN);
    }
  }
}

/* Each rank tells the others its id. The race is to take the last that comes for the largest. */
static int flood(void) {
  int best = rank;
  for (int other = 0; other < size; other++)
    if (other != rank) post(rank, other, TOKEN);
  for (int heard = 1; heard < size; heard++) {
    if (is("race")) sleep(1);
    int got = take(MPI_ANY_SOURCE, TOKEN, MPI_STATUS_IGNORE);
    if (got > (is("race") ? rank : best)) best = got;
  }
  return best;
}

/* A rank leads if no larger one answers in time. */
static int bully(void) {
  int answered = 0, waiting;
  MPI_Status status;
  for (int other = rank + 1; other < size; other++) post(rank, other, TOKEN);
  double start = MPI_Wtime();
  do {
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, WORLD, &waiting, &status);
    if (!waiting) continue;
    int got = take(MPI_ANY_SOURCE, MPI_ANY_TAG, &status);
    if (status.MPI_TAG == ELECTED) return got;
    if (status.MPI_TAG == TOKEN) post(rank, got, ALIVE);
    else answered = 1;
  } while (answered || (is("impatient") ? waiting : MPI_Wtime() - start < 2));
  for (int other = 0; other < rank; other++) post(rank, other, ELECTED);
  return rank;
}

int main(int argc, char **argv) {
  variant = argv[1];
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &size);
  /* Each rank has globals of its own, in every run. */
  if (sent++) abort();
  if (is("five-ranks") && size != 5) MPI_Abort(WORLD, 1);
  if (is("unsupported")) MPI_Win_fence(0, 0);
  if (is("no-finalize") && rank == 2) exit(0);
  if (is("stray-broadcast") && rank == 0) MPI_Bcast(&size, 1, MPI_INT, 0, WORLD);
  if (is("failed-leader") && rank == size - 1) return MPI_Finalize();
  double start = MPI_Wtime();
  int id = is("own-ids") ? 100 - 7 * rank : rank;
  if (is("random") || is("one-seed")) {
    srand(time(NULL) + (is("random") ? rank : 0));
    id = rand();
  }
  int times_out = is("bully") || is("impatient") || is("failed-leader");
  int leader = is("flood") || is("race") ? flood() : times_out ? bully() : ring(id);
  if (is("off-by-one")) leader++;
  if (leader == -2 || (is("winner-prints") && leader != id) || (is("root-prints") && rank > 0) ||
      (is("followers-print") && leader == id))
    printf("rank %d took %f s\n", rank, MPI_Wtime() - start);
  else if (!is("one-is-silent") || rank != 1)
    printf("the leader is %d", leader);
  MPI_Finalize();
  return is("root-prints");
}
