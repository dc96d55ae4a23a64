package io.tenantmeter.sources.common;

import java.io.IOException;
import java.net.URI;

/** An HTTP answer that is neither a success nor a redirect that can be followed. */
public final class HttpStatusException extends IOException {
  private static final long serialVersionUID = 1L;

  private final int status;

  HttpStatusException(URI uri, int status, String hint) {
    super(uri + " answered " + status + hint);
    this.status = status;
  }

  public int status() {
    return status;
  }
}
