/** Chooses among the engines. */
@NullMarked
package hustings.verify.auto;

import org.jspecify.annotations.NullMarked;
