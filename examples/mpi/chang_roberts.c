/* The Chang-Roberts election on a ring of ranks: a token is dropped where it meets a larger id.
 * Going up the ranks takes 2N - 1 tokens. With the argument "worst" they go down: N(N + 1) / 2. */
#include <mpi.h>
#include <stdio.h>
#include <string.h>

enum { TOKEN, ELECTED };

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int step = argc > 1 && strcmp(argv[1], "worst") == 0 ? size - 1 : 1;
  int next = (rank + step) % size, previous = (rank + size - step) % size;

  int id, sent = 1;
  MPI_Status status;
  MPI_Send(&rank, 1, MPI_INT, next, TOKEN, MPI_COMM_WORLD);
  do {
    MPI_Recv(&id, 1, MPI_INT, previous, MPI_ANY_TAG, MPI_COMM_WORLD, &status);
    if (status.MPI_TAG == ELECTED) {
      if (id != rank) MPI_Send(&id, 1, MPI_INT, next, ELECTED, MPI_COMM_WORLD);
    } else if (id > rank) {
      MPI_Send(&id, 1, MPI_INT, next, TOKEN, MPI_COMM_WORLD);
      sent++;
    } else if (id == rank) {
      MPI_Send(&id, 1, MPI_INT, next, ELECTED, MPI_COMM_WORLD);
    }
  } while (status.MPI_TAG != ELECTED);

  printf("rank %d sent %d tokens; the leader is %d\n", rank, sent, id);
  MPI_Finalize();
  return 0;
}
