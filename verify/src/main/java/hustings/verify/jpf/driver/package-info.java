/**
 * What runs in the child process, most of it inside JPF. Like the model, it keeps to the parts of
 * the JDK that JPF can run. Printing is its only way to answer.
 */
@NullMarked
package hustings.verify.jpf.driver;

import org.jspecify.annotations.NullMarked;
