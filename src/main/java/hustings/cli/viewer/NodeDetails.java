package hustings.cli.viewer;

import com.fasterxml.jackson.databind.node.ObjectNode;
import hustings.model.network.Actor;
import hustings.model.network.Configuration;
import hustings.model.network.Stored;
import hustings.model.network.Timer;
import hustings.model.network.Timing;
import hustings.verify.json.Json;
import hustings.verify.json.Wire;
import hustings.verify.trace.ExternalState;
import hustings.verify.trace.Recording;
import hustings.verify.trace.Story;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A node as the page shows it: its role, whole state, disk and timers. */
final class NodeDetails {
  private final Configuration configuration;
  private final Story story;
  private final BitSet leftOut = new BitSet();

  /** States recur, so the page holds each once and refers to it by number. */
  private final Map<String, Integer> states = new LinkedHashMap<>();

  NodeDetails(Configuration configuration) {
    this.configuration = configuration;
    story = new Story(configuration);
  }

  void leaveOut(int node) {
    leftOut.set(node);
  }

  Iterable<String> states() {
    return states.keySet();
  }

  /** The node after so many ticks in all. */
  ObjectNode of(Actor actor, long now) {
    ObjectNode look = Json.object().put("role", role(actor));
    actor.state().leader().ifPresent(leader -> look.put("leader", Long.toString(leader)));
    Stored disk = disk(actor);
    if (disk != null) {
      look.put("disk", story.onDisk(disk));
    }
    if (actor.isLive()) {
      String state = String.join("\n", story.state(actor.state()));
      look.put("state", states.computeIfAbsent(state, unused -> states.size()));
      if (configuration.spec().hasTerms()) {
        look.put("term", Long.toString(actor.state().term()));
      }
    }
    actor.timers().forEach(timer -> look.withArrayProperty("timers").add(words(timer, actor, now)));
    return look;
  }

  String role(Actor actor) {
    if (leftOut.get(actor.node())) {
      return "left-out";
    } else if (!actor.isLive()) {
      return Wire.kind(actor.life());
    } else if (actor.state().candidate()) {
      return "candidate";
    } else if (actor.state().leader().isPresent()) {
      return actor.state().leader().getAsLong() == actor.self().id() ? "leader" : "follower";
    }
    return actor.engaged() ? "awake" : "asleep";
  }

  /** A program says what it stores, and is not restarted just to be asked. */
  private @Nullable Stored disk(Actor actor) {
    if (actor.state() instanceof ExternalState external) {
      if (!external.stored().isNull()) {
        return new Stored(external);
      } else if (!(external instanceof Recording.State)) {
        return null;
      }
    }
    return actor.disk();
  }

  /** By the clock, so that the words stay true while time passes. */
  private String words(Timer timer, Actor actor, long now) {
    Timing timing = configuration.conditions().timing();
    String first = timing.words(now + timer.earliest());
    String last = timing.words(now + timer.latest());
    String when =
        actor.early()
            ? "may fire at any moment"
            : first.equals(last)
                ? "fires at time " + last
                : timer.mayFire()
                    ? "fires by time " + last
                    : "fires between time " + first + " and " + last;
    return timer.name()
        + ": "
        + when
        + (timer.isPeriodic() ? ", then every " + timer.period() : "");
  }
}
