/** The {@code compare} command. */
@NullMarked
package hustings.cli.compare;

import org.jspecify.annotations.NullMarked;
