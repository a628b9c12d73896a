package hustings.model.network;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that a fair schedule cannot put off for ever: an input that a node is owed. A message
 * on a working link arrives in the end, a timer that is due fires, and a compulsory start happens.
 */
public record Obligation(int node, Input input) {
  /** Under rounds, neither the next round nor the passing of time may shut out the other. */
  public static final Obligation ROUND = new Obligation(-1, Input.ROUND);

  public static final Obligation TIME = new Obligation(-2, Input.ROUND);

  /** All that is owed in a world. */
  public static Set<Obligation> in(World world) {
    Set<Obligation> owed = new LinkedHashSet<>();
    for (int node = TIME.node; node < world.configuration().nodes(); node++) {
      owed.addAll(at(world, node));
    }
    return owed;
  }

  static List<Obligation> at(World world, int node) {
    List<Obligation> owed = new ArrayList<>();
    boolean rounds = world.configuration().spec().rounds();
    if (node < 0) {
      Obligation global = node == ROUND.node ? ROUND : TIME;
      return rounds && (node == ROUND.node ? Rules.roundsGoOn(world) : Clock.limit(world) > 0)
          ? List.of(global)
          : owed;
    }
    Actor actor = world.actor(node);
    if (actor.starting() == Actor.Starting.WILL || actor.starting() == Actor.Starting.MUST) {
      owed.add(new Obligation(node, Input.START));
    }
    for (Timer timer : actor.timers()) {
      if (timer.isDue()) {
        owed.add(new Obligation(node, new Input.Timeout(timer.name())));
      }
    }
    for (Event.Local event :
        rounds
            ? List.<Event.Local>of()
            : Rules.siteEvents(world.site(node), world.configuration().conditions().fifo())) {
      if (event instanceof Event.Deliver deliver
          && deliver.position() >= world.channel(node, deliver.port()).stale()) {
        owed.add(
            new Obligation(
                node, world.channel(node, deliver.port()).items().get(deliver.position())));
      }
    }
    return owed;
  }

  /**
   * Whether an event belongs to the storm, so that no loop of the calm has it. The world is as
   * before or after it.
   */
  public static boolean isStormy(World world, Event event) {
    return world.globals().phase().storm()
        || (event instanceof Event.Timeout && world.isEarly())
        || (event instanceof Event.Deliver deliver
            && deliver.position() < world.channel(deliver.node(), deliver.port()).stale());
  }

  /** What an event met, if it could be owed. */
  public static @Nullable Obligation metBy(Outcome outcome) {
    Reaction reaction = outcome.reaction();
    if (reaction != null) {
      return new Obligation(reaction.before().node(), reaction.input());
    }
    return outcome.event() instanceof Event.NextRound
        ? ROUND
        : outcome.event() instanceof Event.Elapse ? TIME : null;
  }
}
