/** The {@code verify} command, which runs a suite. */
@NullMarked
package hustings.cli.suite;

import org.jspecify.annotations.NullMarked;
