/** Hustings beside other model checkers, as whole processes. */
@NullMarked
package hustings.bench;

import org.jspecify.annotations.NullMarked;
