package hustings.verify.logs;

import hustings.verify.protocol.Answer;
import org.jspecify.annotations.Nullable;

/**
 * A line that is not explained, and why.
 *
 * @param expected what the reference does there, if the input itself is possible
 */
record UnexplainedLine(int node, LogLine entry, String problem, @Nullable Answer expected) {}
