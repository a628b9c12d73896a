package hustings.cli;

import hustings.model.Algorithm;
import hustings.model.algorithms.Algorithms;

/** The value of {@code ALG}. */
public final class AlgorithmArgument {
  private AlgorithmArgument() {}

  public static Algorithm<?, ?> resolve(String value) {
    return Algorithms.named(value);
  }
}
