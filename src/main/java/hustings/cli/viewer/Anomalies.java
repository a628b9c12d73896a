package hustings.cli.viewer;

import hustings.model.network.Clock;
import hustings.model.network.Configuration;
import hustings.model.network.Event;
import hustings.model.network.FaultEvent;
import hustings.model.network.Input;
import hustings.model.network.Reaction;
import hustings.model.network.TimerSetting;
import hustings.verify.json.Wire;
import hustings.verify.trace.Step;
import hustings.verify.trace.Story;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The steps that a sound, punctual, first-in first-out network would not have taken. */
final class Anomalies {
  enum Kind {
    FAULT,
    EARLY,
    OVERTAKING,
    REPEAT
  }

  record Anomaly(Kind kind, String words) {}

  private record Running(int node, TimerSetting setting, int since) {
    boolean is(int owner, String name) {
      return node == owner && setting.name().equals(name);
    }
  }

  private final SortedMap<Integer, Anomaly> byStep = new TreeMap<>();
  private final Configuration configuration;
  private final Playback playback;
  private final Set<MessagePaths.Flight> flying = new LinkedHashSet<>();

  /** In the order in which they were set. */
  private final Set<Running> timers = new LinkedHashSet<>();

  private Anomalies(Playback playback) {
    this.playback = playback;
    configuration = playback.trace().configuration();
  }

  static SortedMap<Integer, Anomaly> of(Playback playback) {
    return new Anomalies(playback).find();
  }

  private SortedMap<Integer, Anomaly> find() {
    Story story = new Story(configuration);
    BitSet repeats = story.repeats(playback.steps());
    Map<Integer, List<MessagePaths.Flight>> sent =
        playback.flights().all().stream()
            .filter(flight -> flight.item instanceof Input.Receive)
            .collect(Collectors.groupingBy(flight -> flight.sent));
    for (int index = 0; index < playback.steps().size(); index++) {
      Step step = playback.steps().get(index);
      MessagePaths.Flight subject = playback.flights().subject(index);
      Reaction reaction = step.outcome().reaction();
      int now = index;
      flying.removeIf(flight -> flight.ended != MessagePaths.NEVER && flight.ended < now);
      if (step.event() instanceof FaultEvent) {
        add(index, Kind.FAULT, story.headline(step));
      } else if (step.event() instanceof Event.Timeout timeout
          && reaction != null
          && reaction.before().early()) {
        add(index, Kind.EARLY, early(timeout));
      } else if (subject != null && repeats.get(index)) {
        add(index, Kind.REPEAT, message(subject) + " arrives again");
      } else if (subject != null
          && flying.contains(subject)
          && !configuration.conditions().fifo()) {
        add(index, Kind.OVERTAKING, overtaking(subject));
      }
      if (configuration.conditions().earlyTimeouts() || !configuration.conditions().fifo()) {
        flying.addAll(sent.getOrDefault(index, List.of()));
        followTimers(index, step);
      }
    }
    return byStep;
  }

  private void add(int step, Kind kind, @Nullable String words) {
    if (words != null) {
      byStep.put(step, new Anomaly(kind, words));
    }
  }

  private void followTimers(int index, Step step) {
    Reaction reaction = step.outcome().reaction();
    timers.removeIf(timer -> timer.node() == step.event().victim());
    if (reaction != null) {
      int node = reaction.after().node();
      timers.removeIf(
          timer ->
              timer.node() == node
                  && Clock.find(reaction.after().timers(), timer.setting().name()) == null);
      for (TimerSetting setting : reaction.settings()) {
        timers.removeIf(timer -> timer.is(node, setting.name()));
        timers.add(new Running(node, setting, index));
      }
    }
  }

  /** What a timer came before, which a punctual one would have waited for; null if nothing. */
  private @Nullable String early(Event.Timeout timeout) {
    int node = timeout.node();
    String fires = "timer " + timeout.name() + " fires early at " + id(node) + ", before ";
    int since =
        timers.stream()
            .filter(timer -> timer.is(node, timeout.name()))
            .mapToInt(Running::since)
            .findFirst()
            .orElse(-1);
    Optional<MessagePaths.Flight> awaited =
        flying.stream().min(Comparator.comparingInt(flight -> remoteness(flight, node, since)));
    if (awaited.isPresent()) {
      return fires + message(awaited.get()) + " arrives";
    }
    Running shortest = null;
    for (Running timer : timers) {
      if (timer.is(node, timeout.name())) {
        return shortest == null || shortest.setting().max() >= timer.setting().min()
            ? null
            : fires
                + "the shorter timer "
                + shortest.setting().name()
                + " at "
                + id(shortest.node());
      } else if (shortest == null || timer.setting().max() < shortest.setting().max()) {
        shortest = timer;
      }
    }
    return null;
  }

  /** A timer most likely waits for the answer to what its node sent when it set it. */
  private int remoteness(MessagePaths.Flight flight, int node, int since) {
    MessagePaths.Flight answered = playback.flights().subject(flight.sent);
    if (flight.node == node) {
      return answered != null && answered.sent == since ? 0 : 2;
    }
    return flight.sent == since ? 1 : sender(flight) == node ? 3 : 4;
  }

  /** On a lossy link, a message that never arrives was lost and not overtaken. */
  private @Nullable String overtaking(MessagePaths.Flight flight) {
    return flying.stream()
        .takeWhile(other -> other != flight)
        .filter(other -> other.node == flight.node && other.port == flight.port)
        .filter(other -> (!other.stale || other.delivered) && !other.item.equals(flight.item))
        .findFirst()
        .map(
            other ->
                message(flight)
                    + " overtakes "
                    + text(other)
                    + ", sent at step "
                    + (other.sent + 1))
        .orElse(null);
  }

  private String message(MessagePaths.Flight flight) {
    return text(flight) + " from " + id(sender(flight)) + " to " + id(flight.node);
  }

  private static String text(MessagePaths.Flight flight) {
    return Wire.text(((Input.Receive) flight.item).message());
  }

  private int sender(MessagePaths.Flight flight) {
    return configuration.topology().neighbour(flight.node, flight.port);
  }

  private String id(int node) {
    return "id " + configuration.id(node);
  }
}
