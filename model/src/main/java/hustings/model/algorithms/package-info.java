/** The reference elections. */
@NullMarked
package hustings.model.algorithms;

import org.jspecify.annotations.NullMarked;
