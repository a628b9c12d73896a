/** The one definition of how a network runs and of the election properties. */
@NullMarked
package hustings.model.network;

import org.jspecify.annotations.NullMarked;
