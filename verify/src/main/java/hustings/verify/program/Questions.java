package hustings.verify.program;

import hustings.verify.program.Call.Answered;
import hustings.verify.protocol.Question;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** What a program is known to ask of one node, so that its coins can be tossed without it. */
final class Questions {
  /** Stands for {@code init}, as a {@link Query} with nothing asked stands for any other input. */
  static final Object INIT = new Object();

  private record Point(Object input, List<Answered> asked) {}

  private final Map<Point, Question> next = new ConcurrentHashMap<>();

  /** Goes on from some answers for as long as the next question is known. */
  List<Answered> answer(Object input, List<Answered> begun, Question.Answers answers) {
    List<Answered> asked = begun;
    while (!next.isEmpty()) {
      Question question = next.get(new Point(input, asked));
      if (question == null) {
        break;
      }
      asked = new ArrayList<>(asked);
      asked.add(new Answered(question, answers.to(question)));
    }
    return asked;
  }

  void learn(Object input, List<Answered> asked) {
    for (int index = 0; index < asked.size(); index++) {
      next.putIfAbsent(
          new Point(input, List.copyOf(asked.subList(0, index))), asked.get(index).question());
    }
  }
}
