/** What a check covers: the options that were given, and the plan that follows from them. */
@NullMarked
package hustings.verify.scope;

import org.jspecify.annotations.NullMarked;
