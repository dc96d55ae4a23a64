package io.tenantmeter.app.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.javalin.http.Context;
import io.tenantmeter.app.cli.Json;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/** A whole response. It is built before a byte is sent, so a failure never leaves half of one. */
public final class Answer {
  private final String contentType;
  private final byte[] body;
  private final Map<String, String> headers = new HashMap<>();
  private int status = 200;

  private Answer(String contentType, byte[] body) {
    this.contentType = contentType;
    this.body = body;
  }

  public static Answer of(String contentType, byte[] body) {
    return new Answer(contentType, body);
  }

  public static Answer json(Object value) {
    try {
      return of("application/json", Json.MAPPER.writeValueAsBytes(value));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** A download. The name may hold users' text; anything unusual in it becomes an underscore. */
  public static Answer csv(String fileName, String text) {
    return of("text/csv; charset=utf-8", text.getBytes(UTF_8))
        .header(
            "Content-Disposition",
            "attachment; filename=\"" + fileName.replaceAll("[^\\w.-]", "_") + "\"");
  }

  public Answer header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  Answer status(int code) {
    status = code;
    return this;
  }

  void send(Context context) {
    headers.forEach(context::header);
    context.status(status).contentType(contentType).result(body);
  }
}
