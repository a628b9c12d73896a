/** Networks read from, and written as, GraphML, DOT and edge lists. */
@NullMarked
package hustings.verify.networks.files;

import org.jspecify.annotations.NullMarked;
