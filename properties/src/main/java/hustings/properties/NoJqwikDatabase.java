package hustings.properties;

import org.junit.platform.launcher.LauncherSession;
import org.junit.platform.launcher.LauncherSessionListener;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

/**
 * Once jqwik is on the class path, every test run leaves {@code .jqwik-database} in the project.
 * This turns that off unless the project has set {@code jqwik.database} itself. A {@code
 * junit-platform.properties} in the jar would clash with the project's own.
 */
public final class NoJqwikDatabase implements LauncherSessionListener {
  private static final String SETTING = "jqwik.database";

  @Override
  public void launcherSessionOpened(LauncherSession session) {
    if (LauncherDiscoveryRequestBuilder.request()
        .build()
        .getConfigurationParameters()
        .get(SETTING)
        .isEmpty()) {
      System.setProperty(SETTING, "");
    }
  }
}
