/** The engine that visits every global state. */
@NullMarked
package hustings.verify.explore;

import org.jspecify.annotations.NullMarked;
