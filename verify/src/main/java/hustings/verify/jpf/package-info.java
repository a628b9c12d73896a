/** The engine that runs the model under the user's own install of Java PathFinder. */
@NullMarked
package hustings.verify.jpf;

import org.jspecify.annotations.NullMarked;
