package hustings.verify.conformance;

import hustings.model.InvalidInputException;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Violation;
import hustings.verify.Scopes;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Init;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one node of the reference does, from when it is fresh.
 *
 * @param fresh the node before its first input
 */
public record NodeHistory(Configuration configuration, Actor fresh, List<Reaction> reactions) {
  /** A history with at least one input. */
  public static NodeHistory of(Configuration configuration, List<Reaction> reactions) {
    return new NodeHistory(configuration, reactions.get(0).before(), reactions);
  }

  /** The histories in an execution, in the order of their first inputs. */
  public static List<NodeHistory> in(Configuration configuration, List<Outcome> execution) {
    List<NodeHistory> histories = new ArrayList<>();
    Map<Integer, NodeHistory> current = new HashMap<>();
    for (Outcome outcome : execution) {
      Reaction reaction = outcome.reaction();
      if (reaction == null) {
        current.remove(outcome.event().victim());
        continue;
      }
      requireAnswer(configuration, reaction);
      NodeHistory history = current.get(reaction.before().node());
      if (history == null) {
        history = new NodeHistory(configuration, reaction.before(), new ArrayList<>());
        current.put(history.node(), history);
        histories.add(history);
      }
      history.reactions().add(reaction);
    }
    return histories;
  }

  /** Refuses a reference that throws, or is not deterministic, in a real execution. */
  static void requireAnswer(Configuration configuration, Reaction reaction) {
    requireAnswer(configuration, reaction.violation());
  }

  static void requireAnswer(Configuration configuration, @Nullable Violation violation) {
    if (violation != null
        && (violation.property() == Property.EXCEPTION
            || violation.property() == Property.DETERMINISM)) {
      throw new InvalidInputException(
          "the reference has no answer to compare with: "
              + violation.detail()
              + ", in "
              + Scopes.describe(configuration));
    }
  }

  public int node() {
    return fresh.node();
  }

  public Init init() {
    return Init.of(configuration, node(), fresh.self());
  }

  public NodeHistory upTo(int inputs) {
    return new NodeHistory(configuration, fresh, List.copyOf(reactions.subList(0, inputs)));
  }

  /** What the reference answers: to {@code init}, and then to each input. */
  public List<Answer> answers() {
    List<Answer> answers = new ArrayList<>(List.of(Answer.initial(fresh.self(), fresh.state())));
    for (Reaction reaction : reactions) {
      answers.add(answers.get(answers.size() - 1).then(configuration.algorithm(), reaction));
    }
    return answers;
  }
}
