package hustings.verify.logs;

import hustings.verify.oracle.Answer;
import org.jspecify.annotations.Nullable;

/**
 * A line that is not explained, and why.
 *
 * @param expected what the reference does there, if the input itself is possible
 */
record Finding(int node, Entry entry, String problem, @Nullable Answer expected) {}
