/** Test cases for implementations in any language, chosen by the branches that they take. */
@NullMarked
package hustings.verify.vectors;

import org.jspecify.annotations.NullMarked;
