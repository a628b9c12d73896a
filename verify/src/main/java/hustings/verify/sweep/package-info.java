/** Many configurations checked as one. */
@NullMarked
package hustings.verify.sweep;

import org.jspecify.annotations.NullMarked;
