package hustings.verify.sweep;

import com.fasterxml.jackson.databind.node.ArrayNode;
import hustings.model.network.Configuration;
import hustings.verify.Engine;
import hustings.verify.Json;
import hustings.verify.Limits;
import hustings.verify.Result;
import hustings.verify.trace.ConfigurationJson;

/**
 * Every configuration of a sweep, under one engine.
 *
 * @param method names the engine and whatever settings change its counts
 */
public record SweepJob(Sweep sweep, Engine engine, String method) implements Job {
  @Override
  public String scope() {
    return sweep.scope();
  }

  @Override
  public String unit() {
    return "configurations";
  }

  @Override
  public long size() {
    return sweep.size();
  }

  @Override
  public String identity() {
    ArrayNode parts =
        Json.array().add(method).add(scope()).add(Fingerprint.of(sweep.get(0).algorithm()));
    for (Configuration first : sweep.firstOnEachNetwork()) {
      ConfigurationJson.write(first, parts.addObject());
    }
    return parts.toString();
  }

  @Override
  public Result run(long item, Limits limits) {
    return engine.check(sweep.get(item), limits);
  }
}
