/** What the commands that build a request share. */
@NullMarked
package hustings.cli.options;

import org.jspecify.annotations.NullMarked;
