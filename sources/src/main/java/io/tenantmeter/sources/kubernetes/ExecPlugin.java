package io.tenantmeter.sources.kubernetes;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.tenantmeter.sources.common.JsonTrees;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A kubeconfig's {@code exec} command, by which managed clusters hand out short-lived tokens. */
final class ExecPlugin implements PodMetrics.Token {
  private static final Duration TIMEOUT = Duration.ofSeconds(30);
  private static final Duration RENEW_BEFORE = Duration.ofMinutes(1);

  private final ProcessBuilder command;
  private final String program;
  private @Nullable String token;
  private Instant renewAt = Instant.MIN;

  ExecPlugin(JsonNode exec, Path kubeconfig) {
    String name = exec.path("command").asText("");
    program = name.contains("/") ? kubeconfig.resolveSibling(name).toString() : name;
    command = new ProcessBuilder(program).redirectError(ProcessBuilder.Redirect.INHERIT);
    exec.path("args").forEach(argument -> command.command().add(argument.asText()));
    for (JsonNode variable : exec.path("env")) {
      command.environment().put(variable.path("name").asText(), variable.path("value").asText());
    }
    ObjectNode request = JsonNodeFactory.instance.objectNode();
    request.put("apiVersion", exec.path("apiVersion").asText()).put("kind", "ExecCredential");
    request.putObject("spec").put("interactive", false);
    command.environment().put("KUBERNETES_EXEC_INFO", request.toString());
  }

  @Override
  public @Nullable String get() throws IOException {
    if (Instant.now().isAfter(renewAt)) {
      try {
        JsonNode status = JsonTrees.parse(run()).path("status");
        token = status.path("token").textValue();
        if (token == null) {
          throw new IOException(program + " gave no token");
        }
        String expiry = status.path("expirationTimestamp").textValue();
        renewAt =
            expiry == null
                ? Instant.now().plus(RENEW_BEFORE)
                : OffsetDateTime.parse(expiry).toInstant().minus(RENEW_BEFORE);
      } catch (JsonProcessingException | DateTimeParseException e) {
        throw new IOException(program + " did not print an ExecCredential", e);
      }
    }
    return token;
  }

  /** A credential is far smaller than a pipe's buffer, so it can be read after the exit. */
  private byte[] run() throws IOException {
    Process process = command.start();
    try {
      process.getOutputStream().close();
      if (!process.waitFor(TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
        throw new IOException(program + " gave no token in " + TIMEOUT.toSeconds() + " s");
      }
      if (process.exitValue() != 0) {
        throw new IOException(program + " failed with exit code " + process.exitValue());
      }
      return process.getInputStream().readAllBytes();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while running " + program);
    } finally {
      process.destroyForcibly();
    }
  }
}
