/** Single executions at any size, the search for counterexamples among them, and shrinking. */
@NullMarked
package hustings.verify.simulate;

import org.jspecify.annotations.NullMarked;
