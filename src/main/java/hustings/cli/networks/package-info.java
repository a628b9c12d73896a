/** The {@code topology} command. */
@NullMarked
package hustings.cli.networks;

import org.jspecify.annotations.NullMarked;
