package io.tenantmeter.server.security;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.tenantmeter.analysis.CommandFailure;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the YAML file of credentials. No message quotes a value from it. */
public final class CredentialsFile {
  private static final int VERSION = 1;
  private static final String SHAPE =
      "Under 'credentials:', list entries with user and password, or token, and optionally queues and users";
  private static final ObjectMapper YAML =
      YAMLMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
          .build();

  private record Content(@Nullable Integer version, @Nullable List<Entry> credentials) {}

  /** Not a record, so that a limit with nothing after it differs from no limit. */
  private static final class Entry {
    @JsonSetter @Nullable String user;
    @JsonSetter @Nullable String password;
    @JsonSetter @Nullable String token;

    @JsonSetter(nulls = Nulls.AS_EMPTY)
    @Nullable List<String> queues;

    @JsonSetter(nulls = Nulls.AS_EMPTY)
    @Nullable List<String> users;
  }

  private CredentialsFile() {}

  public static List<Credential> read(Path file) {
    Content content = parse(file);
    if (content == null || content.credentials == null || content.credentials.isEmpty()) {
      throw new CommandFailure(file + " lists no credentials");
    }
    if (content.version != null && content.version != VERSION) {
      throw new CommandFailure(file + ": this build reads version " + VERSION + " only");
    }
    List<Credential> credentials = new ArrayList<>();
    for (Entry entry : content.credentials) {
      try {
        credentials.add(credential(entry));
      } catch (CommandFailure e) {
        throw new CommandFailure(
            file + ", credential " + (credentials.size() + 1) + ": " + e.getMessage(), e);
      }
    }
    return credentials;
  }

  private static @Nullable Content parse(Path file) {
    try (InputStream in = new FileInputStream(file.toFile())) {
      return YAML.readValue(in, Content.class);
    } catch (JacksonException e) {
      // The parser's own message, and so the cause, may quote a secret.
      JsonLocation at = e.getLocation();
      throw new CommandFailure(
          file + (at == null ? "" : ", near line " + at.getLineNr()) + ": " + problem(e));
    } catch (IOException e) {
      throw new CommandFailure("Cannot read the credentials: " + e.getMessage(), e);
    }
  }

  private static String problem(JacksonException failure) {
    if (failure instanceof UnrecognizedPropertyException) {
      return "a key is unknown, or a non-breaking space follows it. " + SHAPE;
    }
    if (failure instanceof MismatchedInputException) {
      return "a value is missing or of the wrong kind. " + SHAPE;
    }
    return "this is not valid YAML; look for a tab, a non-breaking space, an open quote, a repeated key or stray text";
  }

  private static Credential credential(Entry entry) {
    Access access =
        entry.queues == null && entry.users == null
            ? Access.ALL
            : Access.only(
                Objects.requireNonNullElse(entry.queues, List.of()),
                Objects.requireNonNullElse(entry.users, List.of()));
    if (access.limited() && access.queues().isEmpty() && access.users().isEmpty()) {
      throw new CommandFailure("Its limit names no queue and no user");
    }
    if (entry.token != null && entry.user == null && entry.password == null) {
      return new Credential(null, entry.token, access);
    }
    if (entry.token == null && entry.user != null && entry.password != null) {
      return new Credential(entry.user, entry.password, access);
    }
    throw new CommandFailure("Give either user and password, or token");
  }
}
