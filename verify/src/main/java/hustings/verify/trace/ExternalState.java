package hustings.verify.trace;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.NodeState;

/** The state of an {@link ExternalAlgorithm}, which has what is on disk apart from the rest. */
public interface ExternalState extends NodeState {
  /** JSON's null for nothing. */
  JsonNode stored();
}
