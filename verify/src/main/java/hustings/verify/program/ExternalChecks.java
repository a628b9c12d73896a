package hustings.verify.program;

import hustings.verify.Engine;
import hustings.verify.Result;

/** What an outside program adds to an engine's work. */
public interface ExternalChecks {
  /** The engine, with whatever the program needs around it. */
  Engine around(Engine engine);

  /** One result of many, made safe to store. */
  Result spotCheck(Result result);

  /** The last result, with what was taken on trust. */
  Result conclude(Result found);
}
