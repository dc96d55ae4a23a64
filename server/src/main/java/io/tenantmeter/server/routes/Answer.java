package io.tenantmeter.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.javalin.http.Context;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A response. All that it says is known before a byte is sent, so none is half an answer. */
public final class Answer {
  private static final Logger LOG = LoggerFactory.getLogger(Answer.class);

  private interface Body {
    void writeTo(OutputStream out) throws IOException;
  }

  private final String contentType;
  private final Body body;
  private final Map<String, String> headers = new HashMap<>();
  private int status = 200;

  private Answer(String contentType, Body body) {
    this.contentType = contentType;
    this.body = body;
  }

  static Answer of(String contentType, byte[] body) {
    return new Answer(contentType, out -> out.write(body));
  }

  public static Answer json(Object value) {
    // Streamed, because a long series is several times larger as text than on the heap.
    return new Answer("application/json", out -> Json.MAPPER.writeValue(out, value));
  }

  /** A download. The name may hold users' text; anything unusual in it becomes an underscore. */
  static Answer csv(String fileName, String text) {
    return of("text/csv; charset=utf-8", text.getBytes(UTF_8))
        .header(
            "Content-Disposition",
            "attachment; filename=\"" + fileName.replaceAll("[^\\w.-]", "_") + "\"");
  }

  Answer header(String name, String value) {
    headers.put(name, value);
    return this;
  }

  public Answer status(int code) {
    status = code;
    return this;
  }

  public void send(Context context) {
    headers.forEach(context::header);
    context.status(status).contentType(contentType);
    try {
      body.writeTo(context.outputStream());
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    } catch (IOException e) {
      LOG.debug("The caller left before the answer was sent", e);
    }
  }
}
