package hustings.verify.protocol;

import hustings.model.Node;
import hustings.model.Outbox;
import hustings.model.network.TimeSource;
import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** Turns each call that a handler makes into an {@link Effect}: a broadcast into one a port. */
public record EffectOutbox(
    Node self, Consumer<Effect> sink, IntUnaryOperator coins, LongSupplier clock)
    implements Outbox<Object>, TimeSource {
  /** For an algorithm in Java, which has no way to ask the time. */
  public EffectOutbox(Node self, Consumer<Effect> sink, IntUnaryOperator coins) {
    this(self, sink, coins, () -> 0);
  }

  @Override
  public long now() {
    return clock.getAsLong();
  }

  @Override
  public void send(int port, Object message) {
    sink.accept(new Effect.SendMessage(port, message));
  }

  @Override
  public void sendAll(Object message) {
    sendAllExcept(-1, message);
  }

  @Override
  public void sendAllExcept(int skipped, Object message) {
    IntStream.range(0, self.ports())
        .filter(port -> port != skipped)
        .forEach(port -> send(port, message));
  }

  @Override
  public void set(String timer, long min, long max) {
    sink.accept(new Effect.SetTimer(timer, min, max, false));
  }

  @Override
  public int choose(int outcomes) {
    return coins.applyAsInt(outcomes);
  }

  @Override
  public void setPeriodic(String timer, long period) {
    sink.accept(new Effect.SetTimer(timer, period, true));
  }

  @Override
  public void cancel(String timer) {
    sink.accept(new Effect.CancelTimer(timer));
  }
}
