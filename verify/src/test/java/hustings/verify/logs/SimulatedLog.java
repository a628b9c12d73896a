package hustings.verify.logs;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Reaction;
import hustings.verify.protocol.Answer;
import hustings.verify.protocol.Init;
import hustings.verify.simulate.Run;
import hustings.verify.simulate.Schedule;
import hustings.verify.simulate.Simulator;
import java.util.function.Consumer;

/** The log that a faithful implementation would write of a simulated run. */
final class SimulatedLog {
  private SimulatedLog() {}

  static Run write(
      Configuration configuration, Schedule schedule, long mostEvents, Consumer<ObjectNode> lines) {
    return write(
        configuration,
        new Simulator(configuration).schedule(schedule).maxEvents(mostEvents),
        lines);
  }

  static Run write(Configuration configuration, Simulator simulator, Consumer<ObjectNode> lines) {
    Init[] inits = new Init[configuration.nodes()];
    for (int node = 0; node < inits.length; node++) {
      Actor actor = Actor.initial(configuration, node);
      if (actor.isLive()) {
        inits[node] = begin(configuration, actor, false, lines);
      }
    }
    return simulator
        .observer(
            (outcome, step, world) -> {
              Reaction reaction = outcome.reaction();
              int reborn = Continuations.subject(outcome.event());
              if (reborn >= 0 && world.actor(reborn).isLive()) {
                boolean joins =
                    inits[reborn] == null
                        && configuration.conditions().damage().absent().contains(reborn);
                inits[reborn] = begin(configuration, world.actor(reborn), joins, lines);
              } else if (reaction != null) {
                Actor after = reaction.after();
                ObjectNode line =
                    inits[after.node()].toJson(reaction.input()).put("node", after.self().id());
                line.setAll(
                    Answer.untimed(reaction.sends(), after)
                        .toJson()
                        .<ObjectNode>without("candidate"));
                lines.accept(line);
              }
            })
        .run();
  }

  private static Init begin(
      Configuration configuration, Actor fresh, boolean joins, Consumer<ObjectNode> lines) {
    Init init = Init.of(configuration, fresh.node(), fresh.self());
    ObjectNode line = init.toJson().put("version", 1).put("node", init.id()).put("joins", joins);
    if (configuration.spec().quorum()) {
      line.setAll(Answer.initial(fresh).toJson());
    }
    lines.accept(line.without("members"));
    return init;
  }
}
