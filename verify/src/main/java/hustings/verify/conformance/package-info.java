/** Holds an outside program against a reference algorithm, input by input. */
@NullMarked
package hustings.verify.conformance;

import org.jspecify.annotations.NullMarked;
