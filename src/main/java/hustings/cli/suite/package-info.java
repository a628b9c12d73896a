/** Suites of checks with expected results. */
@NullMarked
package hustings.cli.suite;

import org.jspecify.annotations.NullMarked;
