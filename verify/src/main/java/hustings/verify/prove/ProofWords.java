package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Contents;
import hustings.model.network.Input;

/** Names states and inputs in the reasons that the prover gives. */
final class ProofWords {
  private static final int LONGEST_VALUE = 200;

  private ProofWords() {}

  /** A handler call, as a clause. */
  static String on(Input input, Actor before) {
    return "on " + input(input) + " in state " + value(before.state());
  }

  static String input(Input input) {
    return input instanceof Input.Receive receive
        ? value(receive.message()) + " at port " + receive.port()
        : "its start";
  }

  static String value(Object value) {
    String text = Contents.text(value);
    return text.length() > LONGEST_VALUE ? text.substring(0, LONGEST_VALUE) + "..." : text;
  }
}
