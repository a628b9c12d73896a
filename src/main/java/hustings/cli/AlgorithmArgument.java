package hustings.cli;

import hustings.model.Algorithm;
import hustings.verify.source.SourceFiles;

/** The value of {@code ALG}: a name from {@code list}, or a {@code .java} file. */
public final class AlgorithmArgument {
  private AlgorithmArgument() {}

  public static Algorithm<?, ?> resolve(String value) {
    return SourceFiles.resolve(value);
  }
}
