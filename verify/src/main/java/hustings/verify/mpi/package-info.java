/** Checks MPI programs, which are built with the stand-ins in {@code adapters/mpi}. */
@NullMarked
package hustings.verify.mpi;

import org.jspecify.annotations.NullMarked;
