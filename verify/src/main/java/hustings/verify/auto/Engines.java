package hustings.verify.auto;

import hustings.verify.Engine;
import hustings.verify.explore.Explorer;
import hustings.verify.jpf.JpfEngine;
import hustings.verify.prove.Prover;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The engines by name. */
public enum Engines {
  AUTO,
  EXPLORE,
  PROVE,
  JPF;

  /**
   * Makes the engine.
   *
   * @param jpfHome where Java PathFinder is, or null to look in the usual places
   */
  public Engine create(@Nullable Path jpfHome) {
    return switch (this) {
      case AUTO -> new AutoEngine();
      case EXPLORE -> new Explorer();
      case PROVE -> new Prover();
      case JPF -> new JpfEngine(jpfHome);
    };
  }
}
