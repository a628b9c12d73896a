package hustings.verify.conformance;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.InvalidInputException;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.Outcome;
import hustings.model.network.Recover;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.Progress;
import hustings.verify.json.Fields;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Implementation;
import hustings.verify.protocol.Reply;
import hustings.verify.trace.EventJson;
import hustings.verify.trace.Replay;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import hustings.verify.trace.TraceFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * The stored form of a difference: a trace of the reference, with what the program answered to its
 * last event.
 */
public final class DifferenceTraces {
  private static final String FIELD = "difference";

  private DifferenceTraces() {}

  public static ObjectNode toJson(Trace trace, Difference difference) {
    return TraceFile.toJson(trace).set(FIELD, difference.toJson());
  }

  public static boolean hasDifference(JsonNode file) {
    return file.has(FIELD);
  }

  /**
   * Compares a stored answer with the reference's again.
   *
   * @param replayed what the file gives when read as a plain trace, which is also the result if it
   *     stores no answer, or a right one
   */
  public static Trace rejudge(JsonNode file, Trace replayed) {
    if (!hasDifference(file)) {
      return replayed;
    }
    Configuration configuration = replayed.configuration();
    List<Outcome> execution = execution(file, configuration);
    int node = Fields.integer(file.get(FIELD), "node");
    if (node < 0 || node >= configuration.nodes()) {
      throw new InvalidInputException("its difference is at a node that does not exist");
    }
    NodeHistory history =
        NodeHistory.in(configuration, execution).stream()
            .filter(one -> one.node() == node)
            .reduce(
                new NodeHistory(configuration, Actor.initial(configuration, node), List.of()),
                (earlier, later) -> later);
    Event last = execution.isEmpty() ? null : execution.get(execution.size() - 1).event();
    if (last instanceof Recover && last.newcomer() == node) {
      World world = World.initial(configuration);
      execution.forEach(outcome -> world.apply(outcome.event()));
      history = new NodeHistory(configuration, world.actor(node), List.of(), history);
    }
    JsonNode got = file.get(FIELD).path("got").deepCopy();
    List<Integer> coins = got.path("coins").valueStream().map(JsonNode::intValue).toList();
    if (got instanceof ObjectNode reply) {
      reply.remove("coins");
    }
    Difference difference =
        compare(history, Reply.parse(got, history.init().peers(), Set.of()), coins);
    return difference.expected().allows(difference.got())
        ? replayed
        : new Witness(difference, execution.stream().map(Outcome::event).toList()).trace();
  }

  /**
   * Puts the inputs of a stored difference's execution to an implementation, such as the mended
   * program, and closes it.
   *
   * @param replayed what the file gives when read as a plain trace, which is also the result if the
   *     implementation agrees throughout
   */
  public static Trace askAgain(JsonNode file, Trace replayed, Implementation implementation) {
    Configuration configuration = replayed.configuration();
    try (ReplyComparer comparer = new ReplyComparer(() -> implementation, Progress.SILENT)) {
      Witness witness = Witness.atFirst(configuration, comparer);
      if (witness == null) {
        List<Outcome> execution = new ArrayList<>(execution(file, configuration));
        if (!execution.isEmpty()
            && execution.get(execution.size() - 1).event() instanceof Recover recover) {
          // A life shows in an execution only with its first input.
          World world = World.initial(configuration);
          execution.forEach(outcome -> world.apply(outcome.event()));
          Event start = new Event.Start(recover.node());
          if (Rules.allows(world, start)) {
            execution.add(world.apply(start));
          }
        }
        witness = Witness.in(configuration, execution, comparer);
      }
      comparer.finish();
      return witness == null ? replayed : witness.trace();
    }
  }

  /** All the stored events: a plain replay stops at a property that a flawed reference breaks. */
  private static List<Outcome> execution(JsonNode file, Configuration configuration) {
    List<Event> events = Fields.array(file, "events").valueStream().map(EventJson::read).toList();
    List<Step> steps = Replay.steps(new Trace(configuration, events, Trace.NO_LOOP, null));
    if (steps.size() < events.size()) {
      throw new InvalidInputException("step " + (steps.size() + 1) + " of the trace cannot happen");
    }
    return steps.stream().map(Step::outcome).toList();
  }

  private static Difference compare(NodeHistory history, Reply reply, List<Integer> coins) {
    List<Answer> answers = history.answers();
    int inputs = history.reactions().size();
    // A stored answer states the whole opinion, so none is carried over from the reference.
    Answer got = Answer.initial(List.of(), reply);
    if (inputs > 0) {
      Reply stated =
          new Reply(
              reply.effects(),
              got.status().leader(),
              got.status().candidate(),
              null,
              null,
              null,
              got.status().term(),
              null,
              true,
              true);
      got = answers.get(inputs - 1).then(history.reactions().get(inputs - 1).input(), stated);
    }
    // Only the answers are judged here, and the disks are in the file's own inputs.
    List<JsonNode> disks = Collections.nCopies(history.lives().size(), NullNode.getInstance());
    return new Difference(history, disks, answers.get(inputs), got.tossing(coins));
  }
}
