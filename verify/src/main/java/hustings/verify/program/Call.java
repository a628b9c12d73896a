package hustings.verify.program;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Input;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import java.util.ArrayList;
import java.util.List;

/** An input, with all that the program asked before it replied. */
record Call(Input input, List<Answered> asked) {
  /** A coin or the time, as it was given. */
  record Answered(Question question, long value) {}

  /** Its lines, as the program is sent them. */
  List<ObjectNode> lines(Init node) {

    List<ObjectNode> lines = new ArrayList<>(List.of(node.toJson(input)));
    asked.forEach(each -> lines.add(each.question().answer(each.value())));
    return lines;
  }
}
