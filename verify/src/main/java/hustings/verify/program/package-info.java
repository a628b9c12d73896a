/** Elections written in any language, run as a process that speaks one JSON object a line. */
@NullMarked
package hustings.verify.program;

import org.jspecify.annotations.NullMarked;
