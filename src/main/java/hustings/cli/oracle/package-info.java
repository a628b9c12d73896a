/** The commands that hold other people's code against the references. */
@NullMarked
package hustings.cli.oracle;

import org.jspecify.annotations.NullMarked;
