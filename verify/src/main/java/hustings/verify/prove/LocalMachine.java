package hustings.verify.prove;

import hustings.model.network.Input;
import hustings.model.network.Send;
import java.util.List;

/** One abstract node of a proof, with all that it may be sent. It runs under JPF too. */
public interface LocalMachine<S> {
  record Transition<S>(Input input, List<Send> sends, S to) {}

  S initial();

  /** The inputs that a state takes. */
  List<Input> inputs(S state);

  /** The distinct results of one of those. */
  List<Transition<S>> transitions(S state, Input input);
}
