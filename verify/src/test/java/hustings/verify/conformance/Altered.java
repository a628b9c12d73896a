package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import hustings.model.Algorithm;
import hustings.model.HaltException;
import hustings.model.network.Input;
import hustings.verify.protocol.Effect;
import hustings.verify.protocol.Implementation;
import hustings.verify.protocol.Init;
import hustings.verify.protocol.Question;
import hustings.verify.protocol.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;

/** A reference as an implementation, with some replies changed. */
class Altered implements Implementation {
  /** Gives the reply to the last of a node's inputs; there are none for {@code init}. */
  interface Change {
    Reply apply(Init node, List<Input> inputs, Reply right);
  }

  private final Implementation right;
  private final Change change;
  private final List<Input> inputs = new ArrayList<>();
  private Init node;

  Altered(Algorithm<?, ?> reference, Change change) {
    right = new JavaImplementation(reference);
    this.change = change;
  }

  static Reply withoutState(Reply reply) {
    return withState(reply, null);
  }

  static Reply withState(Reply reply, JsonNode state) {
    return reply.withState(state);
  }

  static Reply withOnly(Reply reply, Predicate<Effect> kept) {
    return reply.with(reply.effects().stream().filter(kept).toList());
  }

  static Reply withLeader(Reply reply, long leader) {
    return new Reply(
        reply.effects(), OptionalLong.of(leader), reply.candidate(), reply.state(), null);
  }

  @Override
  public String name() {
    return "altered";
  }

  @Override
  public Reply init(Init fresh, Question.Answers answers) {
    node = fresh;
    inputs.clear();
    return change.apply(node, inputs, right.init(fresh, answers));
  }

  @Override
  public Reply ask(Input input, Question.Answers answers) {
    inputs.add(input);
    return change.apply(node, inputs, right.ask(input, answers));
  }

  @Override
  public HaltException broken(String problem, String... details) {
    return right.broken(problem, details);
  }
}
