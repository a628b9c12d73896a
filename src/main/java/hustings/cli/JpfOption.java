package hustings.cli;

import hustings.verify.jpf.JpfEngine;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --jpf-home}. */
public final class JpfOption {
  @Option(
      names = "--jpf-home",
      paramLabel = "DIR",
      description = "A built jpf-core. Default: JPF_HOME, or ~/.jpf/site.properties.")
  private @Nullable Path home;

  public @Nullable Path home() {
    return home;
  }

  /** Why Java PathFinder cannot be run, if it cannot. */
  public Optional<String> unavailable() {
    return new JpfEngine(home).unavailable();
  }
}
