/** Algorithms as users' own source files. */
@NullMarked
package hustings.verify.source;

import org.jspecify.annotations.NullMarked;
