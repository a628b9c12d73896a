/** What a command asks for, and the one place that carries it out. */
@NullMarked
package hustings.verify.request;

import org.jspecify.annotations.NullMarked;
