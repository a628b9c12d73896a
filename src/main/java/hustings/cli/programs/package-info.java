/** The command line's part in testing outside programs. */
@NullMarked
package hustings.cli.programs;

import org.jspecify.annotations.NullMarked;
