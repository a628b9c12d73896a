/** Networks by name. */
@NullMarked
package hustings.verify.networks;

import org.jspecify.annotations.NullMarked;
