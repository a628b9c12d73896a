package hustings.verify.program;

import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.verify.json.Wire;
import hustings.verify.program.Call.Answered;
import hustings.verify.program.ProgramState.Transition;
import hustings.verify.protocol.Question;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call in some state: what a program is asked only once. */
record Query(ProgramState from, Call call) {
  /** The call with nothing asked yet. */
  Query(ProgramState from, Input input) {
    this(from, new Call(input, List.of()));
  }

  /** What a reaction of a program asked it. */
  static Query of(Reaction reaction) {
    Iterator<Long> coins = reaction.choices().coins().iterator();
    Question.Answers answers =
        question ->
            question.isClock()
                ? reaction.choices().time()
                : question.outcomes() > 1 && coins.hasNext() ? coins.next() : 0;
    ProgramState from = (ProgramState) reaction.before().state();
    if (from.isFresh()) {
      from =
          from.node.relinked.getOrDefault(Wire.downPorts(reaction.before().self()), from.node)
              .fresh;
      from =
          from.node.variants.getOrDefault(
                  from.node.questions.answer(Questions.INIT, List.of(), answers), from.node)
              .fresh;
    }
    return new Query(from, reaction.input()).continued(answers);
  }

  /** With answers to the further questions that the program is known to ask. */
  Query continued(Question.Answers answers) {
    return with(from.node.questions.answer(with(List.of()), call.asked(), answers));
  }

  Query with(List<Answered> asked) {
    return new Query(from, new Call(call.input(), asked));
  }

  @Nullable Transition known() {
    return from.answers.get(call);
  }
}
