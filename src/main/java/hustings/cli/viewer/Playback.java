package hustings.cli.viewer;

import hustings.model.network.Event;
import hustings.model.network.Rules;
import hustings.model.network.World;
import hustings.verify.trace.Step;
import hustings.verify.trace.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** A trace's steps, with the fate of every message. */
record Playback(Trace trace, List<Step> steps, MessagePaths flights) {
  /** Plays a trace, showing the listener each step and the world after it. */
  static Playback of(Trace trace, BiConsumer<Step, World> listener) {
    World world = World.initial(trace.configuration());
    List<Step> steps = new ArrayList<>();
    MessagePaths flights = new MessagePaths();
    for (Event event : trace.events()) {
      if (!Rules.allows(world, event)) {
        break;
      }
      Step step = Step.take(world, event);
      flights.follow(steps.size(), step, world);
      steps.add(step);
      listener.accept(step, world);
    }
    return new Playback(trace, steps, flights);
  }
}
