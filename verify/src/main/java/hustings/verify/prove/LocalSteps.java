package hustings.verify.prove;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.network.Violation;
import hustings.verify.ids.AbstractNode;
import hustings.verify.ids.AbstractionException;
import hustings.verify.prove.UnclosedProofException.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What one node does with an input. On real ids that is one thing; on abstract ones, any of a few.
 */
class LocalSteps {
  /** Twice, so that a handler that is not deterministic shows itself. */
  private static final int CALLS = 2;

  /** One result of a step. With no {@code change} the node stays as it was. */
  record Successor(@Nullable Actor change, List<Send> sends) {
    Actor after(Actor before) {
      return change == null ? before : change;
    }
  }

  private final Configuration configuration;
  private final int node;
  private final @Nullable AbstractNode abstraction;

  LocalSteps(Configuration configuration, int node) {
    this.configuration = configuration;
    this.node = node;
    abstraction = null;
  }

  LocalSteps(AbstractNode abstraction) {
    configuration = abstraction.configuration();
    node = abstraction.node();
    this.abstraction = abstraction;
  }

  String name() {
    return configuration.describe(node);
  }

  Actor initial() {
    try {
      return abstraction == null ? Actor.initial(configuration, node) : abstraction.initial();
    } catch (AbstractionException e) {
      throw Step.POSSIBLE.fails(name() + " " + e.getMessage());
    }
  }

  /** What each state does with an input. */
  Function<Actor, List<Successor>> on(Input input) {
    return actor -> of(actor, input);
  }

  final List<Successor> of(Actor actor, Input input) {
    if (abstraction == null) {
      return List.of(successor(actor, actor.react(input, CALLS)));
    }
    List<Successor> distinct = new ArrayList<>();
    try {
      for (Reaction reaction : abstraction.react(actor, input)) {
        Successor successor = successor(actor, reaction);
        if (!distinct.contains(successor)) {
          distinct.add(successor);
        }
      }
    } catch (AbstractionException e) {
      throw Step.POSSIBLE.fails(name() + " " + e.getMessage() + ", " + ProofWords.on(input, actor));
    }
    return distinct;
  }

  private Successor successor(Actor actor, Reaction reaction) {
    Violation violation = reaction.violation();
    // A change of leader is an edge like any other, which step 2 then objects to.
    if (violation != null && violation.property() != Property.STABILITY) {
      throw Step.POSSIBLE.fails(violation.detail() + ", " + ProofWords.on(reaction.input(), actor));
    }
    if (reaction.isRandom() && reaction.after().timers().isEmpty()) {
      throw Step.POSSIBLE.fails(
          name()
              + " makes a random choice "
              + ProofWords.on(reaction.input(), actor)
              + ", and the proof has none");
    }
    Actor after = reaction.after();
    if (!after.timers().isEmpty()) {
      throw Step.POSSIBLE.fails(
          name()
              + " sets a timer "
              + ProofWords.on(reaction.input(), actor)
              + ", and the proof has no timers");
    }
    return new Successor(
        (abstraction == null || after.hashCode() == actor.hashCode()) && after.equals(actor)
            ? null
            : after,
        reaction.sends());
  }
}
