/** What all engines share: limits, results and the JSON form of states and messages. */
@NullMarked
package hustings.verify;

import org.jspecify.annotations.NullMarked;
