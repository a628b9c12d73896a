/** The command line. */
@NullMarked
package hustings.cli;

import org.jspecify.annotations.NullMarked;
