/** The node protocol: a node's inputs and effects, and their JSON in pipes, logs and traces. */
@NullMarked
package hustings.verify.protocol;

import org.jspecify.annotations.NullMarked;
