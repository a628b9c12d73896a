/** The {@code run} command. */
@NullMarked
package hustings.cli.run;

import org.jspecify.annotations.NullMarked;
