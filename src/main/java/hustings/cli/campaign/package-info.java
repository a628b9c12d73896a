/** The {@code campaign} command. */
@NullMarked
package hustings.cli.campaign;

import org.jspecify.annotations.NullMarked;
