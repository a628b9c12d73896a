package hustings.verify.jpf.driver;

import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Input;
import hustings.model.network.Property;
import hustings.model.network.Reaction;
import hustings.model.network.Send;
import hustings.model.network.Violation;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Step 1 of a proof: each node alone, under its start and its messages in any order and any number
 * of times. JPF chooses the node and each input, and matches the local states.
 */
public final class NodeSearch implements Runnable {
  private final Configuration configuration;
  private List<List<Input>> messagesByNode;
  private List<Input> messages = List.of();
  private @Nullable Actor actor;

  /** Takes, for each node, the messages that its neighbours may send it. */
  public NodeSearch(Configuration configuration, List<List<Input>> messagesByNode) {
    this.configuration = configuration;
    this.messagesByNode = messagesByNode;
  }

  /** The fingerprint of an edge between two states. */
  public static long edge(long from, Input input, List<Send> sends, long to) {
    return Fingerprints.pair(from + Fingerprints.of(input), to + Fingerprints.of(sends));
  }

  @Override
  public void run() {
    long state = enter(JpfChoices.getInt(0, configuration.nodes() - 1));
    while (actor != null) {
      // The choice after the last input is for reporting the state, which thus happens once.
      state = leave(state, JpfChoices.getInt(0, inputs()));
    }
  }

  private long enter(int node) {
    messages = messagesByNode.get(node);
    // What stays reachable makes every one of JPF's steps slower.
    messagesByNode = List.of();
    actor = Actor.initial(configuration, node);
    return Fingerprints.of(actor);
  }

  private int inputs() {
    return (actor().starting() == Actor.Starting.MUST ? 0 : messages.size())
        + (actor().canStart() ? 1 : 0);
  }

  private long leave(long from, int choice) {
    if (choice == inputs()) {
      Report.line(Report.STATE, from);
      actor = null;
      return from;
    }
    Input input = actor().canStart() && choice == inputs() - 1 ? Input.START : messages.get(choice);
    Reaction reaction = actor().react(input);
    Violation violation = reaction.violation();
    // An edge that breaks stability is for step 2 to judge.
    if (violation != null && violation.property() != Property.STABILITY) {
      throw Report.broken(violation);
    }
    actor = reaction.after();
    long to = Fingerprints.of(actor);
    Report.line(Report.TRANSITION, edge(from, input, reaction.sends(), to));
    return to;
  }

  private Actor actor() {
    return Objects.requireNonNull(actor);
  }
}
