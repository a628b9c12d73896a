package hustings.verify.program;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.verify.protocol.Question;
import java.util.List;

/** Code in this JVM that takes a process's place, and gives the same replies with no pipe. */
public interface InProcess {
  /**
   * The reply to a line of the protocol.
   *
   * @throws Misbehaviour in place of a process's crash
   */
  JsonNode reply(JsonNode input, Question.Answers answers);

  /** What makes the program broken. Its message is a sentence that begins "the program". */
  final class Misbehaviour extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final transient List<String> details;

    public Misbehaviour(String problem, List<String> details) {
      super(problem);
      this.details = details;
    }
  }
}
