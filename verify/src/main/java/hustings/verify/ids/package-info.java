/** Shows from the bytecode that ids are opaque, and applies handlers to abstract ids. */
@NullMarked
package hustings.verify.ids;

import org.jspecify.annotations.NullMarked;
