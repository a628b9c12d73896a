/** Decides whether an execution of the reference explains the logs of a real run. */
@NullMarked
package hustings.verify.logs;

import org.jspecify.annotations.NullMarked;
