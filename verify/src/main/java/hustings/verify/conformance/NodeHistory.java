package hustings.verify.conformance;

import hustings.model.Algorithm;
import hustings.model.InvalidInputException;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Crash;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Violation;
import hustings.verify.Scopes;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Init;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What one node of the reference does, from when it is fresh.
 *
 * @param fresh the node before its first input
 * @param earlier its life before a restart, where a disk may carry something over
 */
public record NodeHistory(
    Configuration configuration,
    Actor fresh,
    List<Reaction> reactions,
    @Nullable NodeHistory earlier) {
  public NodeHistory(Configuration configuration, Actor fresh, List<Reaction> reactions) {
    this(configuration, fresh, reactions, null);
  }

  /** Whether anything may outlive a crash. */
  static boolean hasDisk(Algorithm<?, ?> algorithm) {
    return algorithm.spec().quorum()
        || Arrays.stream(algorithm.getClass().getMethods())
            .anyMatch(
                method ->
                    method.getName().equals("restart")
                        && method.getDeclaringClass() != Algorithm.class);
  }

  /** The last of a node's lives, given its reactions in each. Some life has one. */
  static NodeHistory ofLives(Configuration configuration, Iterable<List<Reaction>> lives) {
    NodeHistory history = null;
    for (List<Reaction> life : lives) {
      history =
          life.isEmpty()
              ? history
              : new NodeHistory(configuration, life.get(0).before(), List.copyOf(life), history);
    }
    return Objects.requireNonNull(history);
  }

  /** A history with at least one input. */
  public static NodeHistory of(Configuration configuration, List<Reaction> reactions) {
    return new NodeHistory(configuration, reactions.get(0).before(), reactions);
  }

  /** The histories in an execution, in the order of their first inputs. */
  public static List<NodeHistory> in(Configuration configuration, List<Outcome> execution) {
    List<NodeHistory> histories = new ArrayList<>();
    Map<Integer, NodeHistory> current = new HashMap<>();
    Map<Integer, NodeHistory> crashed = new HashMap<>();
    for (Outcome outcome : execution) {
      Reaction reaction = outcome.reaction();
      if (reaction == null) {
        int victim = outcome.event().victim();
        NodeHistory ended = current.remove(victim);
        if (!keepsDisk(configuration, outcome.event())) {
          crashed.remove(victim);
        } else if (ended != null) {
          crashed.put(victim, ended);
        }
        continue;
      }
      requireAnswer(configuration, reaction);
      NodeHistory history = current.get(reaction.before().node());
      if (history == null) {
        history =
            new NodeHistory(
                configuration,
                reaction.before(),
                new ArrayList<>(),
                crashed.get(reaction.before().node()));
        current.put(history.node(), history);
        histories.add(history);
      }
      history.reactions().add(reaction);
    }
    return histories;
  }

  /** Whether a node that goes by this event may come back with something of its past. */
  static boolean keepsDisk(Configuration configuration, Event event) {
    return event instanceof Crash && hasDisk(configuration.algorithm());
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
    return new NodeHistory(
        configuration, fresh, List.copyOf(reactions.subList(0, inputs)), earlier);
  }

  /** The earlier lives, and then this one. */
  public List<NodeHistory> lives() {
    List<NodeHistory> lives = earlier == null ? new ArrayList<>() : earlier.lives();
    lives.add(this);
    return lives;
  }

  /** The inputs of all its lives. */
  public int length() {
    return reactions.size() + (earlier == null ? 0 : earlier.length());
  }

  /** What the reference answers: to {@code init}, and then to each input. */
  public List<Answer> answers() {
    List<Answer> answers = new ArrayList<>(List.of(Answer.initial(fresh)));
    for (Reaction reaction : reactions) {
      answers.add(answers.get(answers.size() - 1).then(configuration.algorithm(), reaction));
    }
    return answers;
  }
}
