package hustings.verify.protocol;

import hustings.model.HaltException;
import hustings.model.network.CutOffException;
import hustings.model.network.Input;

/** An outside program or an algorithm in Java, which plays one node at a time. */
public interface Implementation extends AutoCloseable {
  String name();

  /** Makes it a fresh node, and answers what it asks on the way. */
  Reply init(Init fresh, Question.Answers answers);

  /** Gives an input to the node that the last {@link #init} began, and answers what it asks. */
  Reply ask(Input input, Question.Answers answers);

  default Reply init(Init fresh) {
    return init(fresh, Implementation::refuse);
  }

  default Reply ask(Input input) {
    return ask(input, Implementation::refuse);
  }

  private static long refuse(Question question) {
    throw new CutOffException(
        "the program asks " + question.toJson() + ", which cannot be answered here");
  }

  /** What to throw for a fault that only the caller can see. */
  HaltException broken(String problem, String... details);

  /** Makes sure that no reply is left over. */
  default void finish() {}

  @Override
  default void close() {}
}
