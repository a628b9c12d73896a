/** Reading and writing JSON, for users' files and for states and messages. */
@NullMarked
package hustings.verify.json;

import org.jspecify.annotations.NullMarked;
