/**
 * Checks MPI programs, which are built with the stand-ins in {@code adapters/mpi}. Those fork a
 * process for a rank, report its sends, waits and output, and build collectives from messages.
 *
 * <p>{@code MpiAlgorithm} does the matching. A rank's state is its {@code RankHistory}, which is
 * the messages that it has been given, and those still unread. A poll is first failed until the
 * rank does something else, which shows whether it spins, times out or looks once. {@code
 * JobEnding} judges a job in which no rank can go on, and {@code MpiPlanner} chooses the sizes.
 */
@NullMarked
package hustings.verify.mpi;

import org.jspecify.annotations.NullMarked;
