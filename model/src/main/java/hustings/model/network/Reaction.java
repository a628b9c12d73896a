package hustings.model.network;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One handler call and its result.
 *
 * @param settings the timers that it left set, by name
 * @param violation what the call alone breaks: stability, exception or determinism
 */
public record Reaction(
    Actor before,
    Input input,
    Actor after,
    List<Send> sends,
    List<TimerSetting> settings,
    Choices choices,
    @Nullable Violation violation) {
  /** Whether it changed whom the node takes for leader, or whether the node is standing. */
  public boolean changesOpinion() {
    return !before.state().leader().equals(after.state().leader())
        || before.state().candidate() != after.state().candidate();
  }

  /** Whether other coins or draws could have come. */
  public boolean isRandom() {
    return !choices.values().isEmpty();
  }

  public boolean changesState() {
    return !Contents.equal(before.state(), after.state());
  }

  /** The term that the node has just begun to lead, if leadership is for a term and it has. */
  public Globals.@Nullable Lead newLead() {
    boolean begins =
        before.self().configuration().spec().hasTerms()
            && after.leads()
            && !(before.leads() && before.state().term() == after.state().term());
    return begins ? new Globals.Lead(after.state().term(), after.node()) : null;
  }
}
