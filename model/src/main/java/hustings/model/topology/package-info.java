/** Networks: nodes, links and the ports that join them. */
@NullMarked
package hustings.model.topology;

import org.jspecify.annotations.NullMarked;
