/** Executions: replaying, telling and storing them. */
@NullMarked
package hustings.verify.trace;

import org.jspecify.annotations.NullMarked;
