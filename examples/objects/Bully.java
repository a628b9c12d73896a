import static java.util.concurrent.TimeUnit.MILLISECONDS;

import hustings.model.Fault;
import hustings.model.Networks;
import hustings.model.Spec;
import hustings.verify.objects.MutableNode;
import java.util.OptionalLong;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.function.LongConsumer;

/** Puts a class that knows nothing of Hustings on its network. */
public class Bully extends MutableNode<Long> {
  private final Elector elector = new Elector(id(), this::broadcast);

  @Override
  public Spec spec() {
    return Spec.of("mine", Networks.COMPLETE).eventual().startsAll().survives(Fault.CRASH).build();
  }

  @Override
  protected void onStart() {
    elector.start();
  }

  @Override
  protected void onMessage(Long beat, long sender) {
    elector.heard(beat);
  }

  @Override
  public OptionalLong leader() {
    return elector.leader == null ? OptionalLong.empty() : OptionalLong.of(elector.leader);
  }
}

/** Leads, and beats, whenever it has not heard a larger id for a while. */
class Elector {
  private final ScheduledExecutorService timers = Executors.newSingleThreadScheduledExecutor();
  private final long id;
  private final LongConsumer network;
  private ScheduledFuture<?> timer;
  Long leader;

  Elector(long id, LongConsumer network) {
    this.id = id;
    this.network = network;
  }

  synchronized void start() {
    if (leader == null) {
      lead();
    }
  }

  synchronized void heard(long other) {
    if (other > id && (leader == null || other >= leader)) {
      leader = other;
      replaceTimer(timers.schedule(this::lead, 200, MILLISECONDS));
    }
  }

  private synchronized void lead() {
    leader = id;
    replaceTimer(timers.scheduleAtFixedRate(() -> network.accept(id), 0, 100, MILLISECONDS));
  }

  private void replaceTimer(ScheduledFuture<?> next) {
    if (timer != null) {
      timer.cancel(false);
    }
    timer = next;
  }
}
