package io.tenantmeter.server.client;

/** Puts users' names into a server's URLs. */
public final class Urls {
  private Urls() {}

  /** The path of a cluster, to which its routes are appended. */
  public static String cluster(String name) {
    return "/v1/clusters/" + ServerClient.segment(name);
  }
}
