package io.tenantmeter.sources.yarn;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads one of YARN's ids out of another. */
public final class YarnIds {
  private static final String CONTAINER = "container_";
  private static final String APPLICATION = "application_";

  private YarnIds() {}

  /**
   * The application of {@code container_[eEPOCH_]CLUSTER_APPLICATION_ATTEMPT_NUMBER}, or null if
   * the text is no such id.
   */
  public static @Nullable String applicationOf(String containerId) {
    if (!containerId.startsWith(CONTAINER)) {
      return null;
    }
    boolean hasEpoch = containerId.startsWith("e", CONTAINER.length());
    int cluster = hasEpoch ? containerId.indexOf('_', CONTAINER.length()) + 1 : CONTAINER.length();
    int parts = 1;
    int applicationEnd = 0;
    for (int at = cluster; at < containerId.length(); at++) {
      char c = containerId.charAt(at);
      if (c == '_' && at + 1 < containerId.length()) {
        parts++;
        applicationEnd = parts == 3 ? at : applicationEnd;
      } else if (c < '0' || c > '9') {
        return null;
      }
    }
    return parts == 4 ? APPLICATION + containerId.substring(cluster, applicationEnd) : null;
  }

  public static boolean isApplication(String id) {
    return id.matches("application_\\d+_\\d+");
  }

  public static String attemptOf(String applicationId, long attempt) {
    return String.format(
        Locale.ROOT, "appattempt_%s_%06d", applicationId.substring(APPLICATION.length()), attempt);
  }
}
