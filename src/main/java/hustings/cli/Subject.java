package hustings.cli;

import hustings.model.Algorithm;
import hustings.verify.Engine;
import hustings.verify.Result;
import hustings.verify.sweep.IdOrders;

/** The election under test, for as long as a command needs it. */
public record Subject(Algorithm<?, ?> algorithm, IdOrders defaultIds) implements AutoCloseable {
  /** The engine, with whatever this subject needs around it. */
  public Engine adapt(Engine engine) {
    return engine;
  }

  /** The result, with whatever was taken on trust about this subject. */
  public Result qualify(Result result) {
    return result;
  }

  @Override
  public void close() {}
}
