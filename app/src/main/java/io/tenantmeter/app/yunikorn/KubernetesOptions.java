package io.tenantmeter.app.yunikorn;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.sources.kubernetes.PodMetrics;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Whether to read use from Kubernetes, and with which credentials. None are assumed. */
final class KubernetesOptions {
  @Option(
      names = "--kubernetes",
      description = "Read pods' use from the metrics API. Needs --kubeconfig or --service-account.")
  private boolean enabled;

  @Option(
      names = "--kubeconfig",
      paramLabel = "FILE",
      description = "Reach Kubernetes as this file says, such as ~/.kube/config.")
  private @Nullable Path kubeconfig;

  @Option(
      names = "--context",
      paramLabel = "NAME",
      description = "The kubeconfig's context (default: its current one).")
  private @Nullable String context;

  @Option(
      names = "--service-account",
      paramLabel = "DIR",
      arity = "0..1",
      fallbackValue = "/var/run/secrets/kubernetes.io/serviceaccount",
      description = "In a pod: use its service account, mounted at the usual place or in DIR.")
  private @Nullable Path serviceAccount;

  /** Null if use is not wanted. */
  @Nullable PodMetrics metrics() throws IOException {
    if (context != null && kubeconfig == null) {
      throw new CommandFailure("--context needs --kubeconfig");
    }
    if (!enabled) {
      if (kubeconfig != null || serviceAccount != null) {
        throw new CommandFailure("--kubeconfig and --service-account need --kubernetes");
      }
      return null;
    }
    if (kubeconfig != null && serviceAccount == null) {
      return PodMetrics.ofKubeconfig(kubeconfig, context);
    }
    if (serviceAccount != null && kubeconfig == null) {
      return PodMetrics.ofServiceAccount(serviceAccount, System.getenv());
    }
    throw new CommandFailure(
        "--kubernetes needs either --kubeconfig FILE (such as ~/.kube/config) or, in a pod,"
            + " --service-account");
  }
}
