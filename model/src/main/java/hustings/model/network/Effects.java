package hustings.model.network;

import hustings.model.Outbox;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The outbox of one handler call. */
final class Effects implements Outbox<Object>, TimeSource {
  /** A loop that tosses until it gets its way has no end of outcomes. */
  private static final int MOST_TOSSES = 1000;

  private final NodeView self;
  private final List<Long> given;
  private final Chance chance;
  private List<Send> sends = new ArrayList<>();
  private List<Timer> running;
  private List<TimerSetting> settings = List.of();
  private Choices choices = Choices.NONE;

  /**
   * Begins a call.
   *
   * @param given its first choices; chance makes any others, and any that are out of range
   */
  Effects(NodeView self, List<Timer> timers, Input input, List<Long> given, Chance chance) {
    this.self = self;
    this.given = given;
    this.chance = chance;
    running = timers;
    if (input instanceof Input.Timeout timeout) {
      Timer fired = Clock.find(timers, timeout.name());
      cancel(timeout.name());
      if (fired != null && fired.isPeriodic()) {
        setPeriodic(fired.name(), fired.period());
      }
    }
  }

  List<Send> sends() {
    return sends;
  }

  /** A handler that sent without end has filled the memory with them. */
  void dropSends() {
    sends = List.of();
  }

  List<TimerSetting> settings() {
    return settings;
  }

  Choices choices() {
    return choices;
  }

  /**
   * Ends the call: draws the delays of the timers that it left set, and gives all that now run.
   *
   * @param early no time is kept, so they may fire at once, and only their longest delay is of use
   */
  List<Timer> finish(boolean early) {
    if (settings.isEmpty()) {
      return running;
    }
    Timing timing = self.configuration().conditions().timing();
    List<Timer> timers = new ArrayList<>(running);
    for (TimerSetting setting : settings) {
      long drawn = early ? setting.max() : pick(setting.min(), setting.max(), false);
      int place = 0;
      while (place < timers.size() && timers.get(place).name().compareTo(setting.name()) < 0) {
        place++;
      }
      timers.add(
          place,
          new Timer(
              setting.name(),
              early ? 0 : timing.fastest(drawn),
              timing.slowest(timing.grid().upTo(drawn, setting.max())),
              setting.periodic() ? drawn : 0));
    }
    return List.copyOf(timers);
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
  public void set(String name, long min, long max) {
    if (min < 0) {
      throw new IllegalArgumentException("timer " + name + " has a negative delay");
    } else if (max < min) {
      throw new IllegalArgumentException(
          "timer " + name + " has a range that ends before it begins");
    }
    replace(
        name,
        new TimerSetting(
            name, Math.min(min, Timing.LONGEST), Math.min(max, Timing.LONGEST), false));
  }

  @Override
  public void setPeriodic(String name, long period) {
    if (period <= 0) {
      throw new IllegalArgumentException("timer " + name + " needs a positive period");
    }
    long kept = Math.min(period, Timing.LONGEST);
    replace(name, new TimerSetting(name, kept, kept, true));
  }

  @Override
  public void cancel(String name) {
    replace(name, null);
  }

  @Override
  public int choose(int outcomes) {
    if (outcomes < 1) {
      throw new IllegalArgumentException("choose needs at least one outcome");
    } else if (choices.tosses() == MOST_TOSSES) {
      throw new CutOffException(
          self.configuration().describe(self.index())
              + " called choose more than "
              + MOST_TOSSES
              + " times for one input; choose once among the outcomes that it wants");
    }
    return (int) pick(0, outcomes - 1, true);
  }

  /** A reading is kept with the coins: like them, it may differ when the same state comes again. */
  @Override
  public long now() {
    if (choices.reading() < 0) {
      List<Long> values = new ArrayList<>(choices.values());
      int place = values.size();
      values.add(
          chance.now() < 0 && place < given.size() ? given.get(place) : Math.max(0, chance.now()));
      choices = new Choices(values, place + 1, place, choices.next());
    }
    return choices.time();
  }

  private long pick(long min, long max, boolean coin) {
    if (min == max) {
      return min;
    }
    List<Long> values = new ArrayList<>(choices.values());
    long wanted = values.size() < given.size() ? given.get(values.size()) : -1;
    long value = wanted >= min && wanted <= max ? wanted : chance.pick(min, max);
    List<Long> next = choices.next();
    if (value < max) {
      next = new ArrayList<>(values);
      next.add(
          coin ? value + 1 : self.configuration().conditions().timing().grid().after(value, max));
    }
    values.add(value);
    choices = new Choices(values, choices.tosses() + (coin ? 1 : 0), choices.reading(), next);
    return value;
  }

  private void replace(String name, @Nullable TimerSetting setting) {
    Timer old = Clock.find(running, Objects.requireNonNull(name, "a timer needs a name"));
    if (old != null) {
      List<Timer> rest = new ArrayList<>(running);
      rest.remove(old);
      running = List.copyOf(rest);
    }
    List<TimerSetting> next = new ArrayList<>();
    int place = 0;
    for (TimerSetting other : settings) {
      int order = other.name().compareTo(name);
      if (order != 0) {
        next.add(other);
      }
      place += order < 0 ? 1 : 0;
    }
    if (setting != null) {
      next.add(place, setting);
    }
    settings = next;
  }
}
