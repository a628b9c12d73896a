package hustings.verify.conformance;

import hustings.model.network.Input;
import hustings.model.network.Reaction;
import java.util.List;

/** All that a node is given for one reaction. The delays that are drawn for it are not. */
public record Cue(Input input, List<Long> coins) {
  public static Cue of(Reaction reaction) {
    return new Cue(reaction.input(), reaction.choices().coins());
  }
}
