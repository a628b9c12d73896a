package hustings.model.network;

import org.jspecify.annotations.Nullable;

/** A world that is taken through events, each of which is judged and counted. */
public final class Execution {
  private final World world;
  private final Referee referee;
  private final MessageCounter counter;
  private @Nullable Violation violation;

  public Execution(Configuration configuration) {
    this(World.initial(configuration));
  }

  /** Goes on from a world, which it changes. Messages are counted from here. */
  public Execution(World world) {
    this.world = world;
    referee = new Referee(world);
    counter = new MessageCounter(world.configuration());
    violation = referee.review();
  }

  /**
   * Applies an event that {@link Rules#allows}.
   *
   * @param calls how often its handler is called, to show one that is not deterministic
   */
  public Outcome take(Event event, int calls) {
    return take(event, calls, Chance.LOWEST);
  }

  /** The same, with chance to make the choices that the event leaves open. */
  public Outcome take(Event event, int calls, Chance chance) {
    Outcome outcome = world.apply(event, calls, chance);
    counter.count(outcome);
    violation = referee.after(outcome);
    return outcome;
  }

  public World world() {
    return world;
  }

  public MessageCounter counter() {
    return counter;
  }

  /** What the last event broke, or the initial state before any. */
  public @Nullable Violation violation() {
    return violation;
  }

  /** That, or else the bound, if the execution ends here. */
  public @Nullable Violation violationAtEnd() {
    return violation != null ? violation : counter.violation(Rules.isQuiescent(world));
  }
}
