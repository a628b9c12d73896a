package hustings.verify.jpf;

import static org.junit.jupiter.api.Assertions.fail;
import static org.junit.jupiter.api.Assumptions.abort;

/** JPF for tests. */
public final class InstalledJpf {
  private InstalledJpf() {}

  /** Skips the calling test if there is no JPF, or fails it if the build requires JPF. */
  public static JpfEngine engine() {
    JpfEngine engine = new JpfEngine(null);
    String reason = engine.unavailable().orElse(null);
    if (reason == null) {
      return engine;
    }
    return Boolean.getBoolean("hustings.jpf.required") ? fail(reason) : abort(reason);
  }
}
