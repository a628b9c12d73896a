package hustings.model.network;

import hustings.model.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outbox of one handler call. */
final class Effects implements Outbox<Object> {
  private final NodeView self;
  private List<Send> sends = new ArrayList<>();
  private final List<Timer> before;
  private final @Nullable String fired;
  private List<Timer> timers;

  Effects(NodeView self, List<Timer> timers, Input input) {
    this.self = self;
    this.timers = timers;
    fired = input instanceof Input.Timeout timeout ? timeout.name() : null;
    Timer timer = fired == null ? null : find(timers, fired);
    if (timer != null) {
      long period = timer.period();
      replace(
          timer.name(),
          timer.isPeriodic()
              ? new Timer(timer.name(), clock(period), period, timer.beats() - 1, true)
              : null);
    }
    before = this.timers;
  }

  List<Send> sends() {
    return sends;
  }

  /** A handler that sent without end has filled the memory with them. */
  void dropSends() {
    sends = List.of();
  }

  /** The node's timers now, by name. */
  List<Timer> timers() {
    return timers;
  }

  @Override
  public void send(int port, Object message) {
    self.requirePort(port);
    Objects.requireNonNull(message, "a message cannot be null");
    if (!self.configuration().spec().maySend(port)) {
      throw new IllegalArgumentException("it sent to its predecessor, but declares a one-way ring");
    }
    if (self.isUp(port)) {
      sends.add(new Send(port, message));
    }
  }

  @Override
  public void sendAll(Object message) {
    sendAllExcept(-1, message);
  }

  @Override
  public void sendAllExcept(int skipped, Object message) {
    for (int port = 0; port < self.ports(); port++) {
      if (port != skipped) {
        send(port, message);
      }
    }
  }

  @Override
  public void set(String name, long delay) {
    if (delay < 0) {
      throw new IllegalArgumentException("timer " + name + " has a negative delay");
    }
    replace(name, new Timer(name, clock(delay), 0, 1, true));
  }

  @Override
  public void setPeriodic(String name, long period) {
    if (period <= 0) {
      throw new IllegalArgumentException("timer " + name + " needs a positive period");
    }
    Timer old = find(before, name);
    int beats = self.configuration().conditions().beats();
    if (old != null && old.isPeriodic()) {
      boolean putOff = old.isPending() && !name.equals(fired);
      beats = old.beats() - (putOff ? 1 : 0);
    }
    replace(name, new Timer(name, clock(period), period, beats, true));
  }

  @Override
  public void cancel(String name) {
    Timer old = find(timers, name);
    replace(
        name,
        old != null && old.isPeriodic()
            ? new Timer(name, 0, old.period(), old.beats(), false)
            : null);
  }

  private long clock(long delay) {
    return self.configuration().conditions().earlyTimeouts() ? 0 : delay;
  }

  static @Nullable Timer find(List<Timer> timers, String name) {
    for (Timer timer : timers) {
      if (timer.name().equals(name)) {
        return timer;
      }
    }
    return null;
  }

  private void replace(String name, @Nullable Timer replacement) {
    List<Timer> next = new ArrayList<>();
    int place = 0;
    for (Timer timer : timers) {
      int order = timer.name().compareTo(name);
      if (order != 0) {
        next.add(timer);
      }
      place += order < 0 ? 1 : 0;
    }
    if (replacement != null) {
      next.add(place, replacement);
    }
    timers = List.copyOf(next);
  }
}
