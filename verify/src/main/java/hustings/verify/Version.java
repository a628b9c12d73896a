package hustings.verify;

import java.util.Objects;

/** The release, as the jar's manifest gives it. */
public final class Version {
  private Version() {}

  public static String current() {
    return Objects.requireNonNullElse(
        Version.class.getPackage().getImplementationVersion(), "development");
  }
}
