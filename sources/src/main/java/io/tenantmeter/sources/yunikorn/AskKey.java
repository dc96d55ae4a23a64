package io.tenantmeter.sources.yunikorn;

/** How the scheduler names a request and the allocation that serves it. */
record AskKey(String application, String allocationKey) {
  String id() {
    return application + "/" + allocationKey;
  }
}
