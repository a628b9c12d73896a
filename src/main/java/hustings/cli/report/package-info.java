/** How answers and progress are shown. */
@NullMarked
package hustings.cli.report;

import org.jspecify.annotations.NullMarked;
