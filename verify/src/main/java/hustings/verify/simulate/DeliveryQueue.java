package hustings.verify.simulate;

import hustings.model.network.Channel;
import hustings.model.network.Event;
import hustings.model.network.Input;
import hustings.model.network.Outcome;
import hustings.model.network.World;
import hustings.model.topology.Topology;
import java.util.ArrayDeque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * When each item in flight is due. The world alone knows what is in flight: a ticket only says when
 * to ask for an item, and is void once a fault has removed it.
 */
final class DeliveryQueue {
  private static final double SLOWEST_TO_FASTEST = 1000;

  /** An item, the time at which it is due, and the step in which it arrives. */
  record Ticket(double time, long order, long step, Outcome.Posted posted)
      implements Comparable<Ticket> {
    @Override
    public int compareTo(Ticket other) {
      int byTime = Double.compare(time, other.time);
      return byTime != 0 ? byTime : Long.compare(order, other.order);
    }
  }

  private final World world;
  private final Topology topology;
  private final boolean fifo;
  private final Schedule.Kind kind;
  private final SplittableRandom random;
  private final double[] longestDelay;
  private final Queue<Ticket> tickets;
  private long issued;

  /** Where the item of the first ticket is in its channel. */
  private int position;

  DeliveryQueue(World world, Schedule.Kind kind, SplittableRandom random) {
    this.world = world;
    this.kind = kind;
    this.random = random;
    topology = world.configuration().topology();
    fifo = world.configuration().conditions().fifo();
    tickets = kind == Schedule.Kind.LOCKSTEP ? new ArrayDeque<>() : new PriorityQueue<>();
    longestDelay = new double[kind == Schedule.Kind.SKEWED ? topology.ends() : 0];
    for (int end = 0; end < longestDelay.length; end++) {
      longestDelay[end] = StrictMath.pow(SLOWEST_TO_FASTEST, -random.nextDouble());
    }
  }

  void post(Outcome.Posted posted, double now, long step) {
    double delay =
        switch (kind) {
          case LOCKSTEP -> 1;
          case RANDOM -> 1 - random.nextDouble();
          case SKEWED ->
              longestDelay[topology.end(posted.node(), posted.port())] * random.nextDouble(0.25, 1);
        };
    tickets.add(new Ticket(now + delay, issued++, step + 1, posted));
  }

  /** The ticket that is due first, or null if nothing is in flight. */
  @Nullable Ticket first() {
    while (!tickets.isEmpty()) {
      position = find(tickets.element().posted());
      if (position >= 0) {
        break;
      }
      tickets.remove();
    }
    return tickets.peek();
  }

  /** Delivers the item of the {@link #first} ticket, or else one that it may not overtake. */
  Event.Deliver take() {
    Outcome.Posted posted = tickets.element().posted();

    if (!channel(posted).canDeliver(position, fifo)) {
      return new Event.Deliver(posted.node(), posted.port(), 0);
    }
    tickets.remove();
    return new Event.Deliver(posted.node(), posted.port(), position);
  }

  private int find(Outcome.Posted posted) {
    Channel channel = channel(posted);
    List<Input> items = channel.items();
    if (!fifo) {
      // Equal messages on an unordered link stand for each other.
      return items.indexOf(posted.item());
    }
    for (int index = channel.stale(); index < items.size(); index++) {
      if (items.get(index) == posted.item()) {
        return index;
      }
    }
    // So they do on a lossy one, which keeps them while the node is down.
    return channel.stale() > 0 && world.actor(posted.node()).isLive()
        ? items.subList(0, channel.stale()).lastIndexOf(posted.item())
        : -1;
  }

  private Channel channel(Outcome.Posted posted) {
    return world.channel(posted.node(), posted.port());
  }
}
