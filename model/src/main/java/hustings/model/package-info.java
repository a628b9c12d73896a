/** The contract that an algorithm is written against. */
@NullMarked
package hustings.model;

import org.jspecify.annotations.NullMarked;
