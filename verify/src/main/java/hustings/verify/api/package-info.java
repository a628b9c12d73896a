/** Hustings from a unit test. Begin with {@link hustings.verify.api.Election}. */
@NullMarked
package hustings.verify.api;

import org.jspecify.annotations.NullMarked;
