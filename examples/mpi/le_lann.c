/* Le Lann's election on a ring of ranks: every token goes all the way round, N * N messages. */
#include <mpi.h>
#include <stdio.h>

enum { TOKEN };

int main(int argc, char **argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  int next = (rank + 1) % size, previous = (rank + size - 1) % size;

  /* Messages do not overtake, so a rank's own token is the last that it sees. */
  int token = rank, leader = rank, sent = 0;
  do {
    MPI_Sendrecv_replace(&token, 1, MPI_INT, next, TOKEN, previous, TOKEN, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    sent++;
    if (token > leader) leader = token;
  } while (token != rank);

  printf("rank %d sent %d tokens; the leader is %d\n", rank, sent, leader);
  MPI_Finalize();
  return 0;
}
