package io.tenantmeter.server.embedded;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.tenantmeter.analysis.CommandFailure;
import io.tenantmeter.schemas.RegistryUnavailableException;
import io.tenantmeter.schemas.serde.SchemaRegistry;
import io.tenantmeter.schemas.serde.SchemaText;
import io.tenantmeter.server.api.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * A schema registry kept in one file. It checks no compatibility: a reader resolves each schema.
 */
public final class EmbeddedRegistry implements SchemaRegistry {
  private static final int FORMAT = 1;
  private static final int MAX_VERSIONS = 10_000;
  private static final int MAX_CHARACTERS = 32 << 20;

  /** One version of one subject. A schema has the same id and GUID under every subject. */
  record Version(String subject, int version, int id, String guid, String schema) {}

  private record Stored(int format, List<Version> versions) {}

  /** A schema that is not taken. The message says why. */
  static final class RefusedSchema extends RuntimeException {
    private static final long serialVersionUID = 1L;

    RefusedSchema(String message) {
      super(message);
    }
  }

  private final Path file;
  private volatile List<Version> versions;

  private EmbeddedRegistry(Path file, List<Version> versions) {
    this.file = file;
    this.versions = versions;
  }

  /** Starts empty if the file does not exist. */
  public static EmbeddedRegistry open(Path file) {
    if (!Files.exists(file)) {
      return new EmbeddedRegistry(file, List.of());
    }
    try {
      Stored stored = Json.MAPPER.readValue(file.toFile(), Stored.class);
      if (stored.format() != FORMAT) {
        throw new CommandFailure(
            file + " has format " + stored.format() + ", which this version cannot read");
      }
      return new EmbeddedRegistry(file, stored.versions());
    } catch (IOException e) {
      throw new CommandFailure(
          "The schema registry's file " + file + " is damaged or unreadable", e);
    }
  }

  @Override
  public int register(String subject, String schema) {
    return add(subject, schema).id();
  }

  @Override
  public @Nullable String schemaById(int id) {
    return first(each -> each.id() == id).map(Version::schema).orElse(null);
  }

  @Override
  public @Nullable String schemaByGuid(UUID guid) {
    return first(each -> each.guid().equals(guid.toString())).map(Version::schema).orElse(null);
  }

  /** In order of registration. */
  List<Version> versions() {
    return versions;
  }

  Optional<Version> first(Predicate<Version> wanted) {
    return versions.stream().filter(wanted).findFirst();
  }

  Optional<Version> find(String subject, String text) {
    String schema = normalize(text);
    return first(each -> each.subject().equals(subject) && each.schema().equals(schema));
  }

  synchronized Version add(String subject, String text) {
    return find(subject, text).orElseGet(() -> append(subject, normalize(text)));
  }

  private Version append(String subject, String schema) {
    long characters =
        versions.stream().mapToLong(each -> each.schema().length() + each.subject().length()).sum();
    if (versions.size() >= MAX_VERSIONS || characters + schema.length() > MAX_CHARACTERS) {
      throw new RefusedSchema("The embedded registry is full: it holds 10,000 versions or 32 MB");
    }
    int lastId = versions.stream().mapToInt(Version::id).max().orElse(0);
    Version added =
        new Version(
            subject,
            1 + (int) versions.stream().filter(each -> each.subject().equals(subject)).count(),
            first(each -> each.schema().equals(schema)).map(Version::id).orElse(lastId + 1),
            UUID.nameUUIDFromBytes(schema.getBytes(UTF_8)).toString(),
            schema);
    List<Version> next = Stream.concat(versions.stream(), Stream.of(added)).toList();
    save(next);
    versions = next;
    return added;
  }

  /** On disk before the id is given out, since records that carry it cannot be read without it. */
  private void save(List<Version> next) {
    Path draft = file.resolveSibling(file.getFileName() + ".new");
    try {
      Files.write(draft, Json.MAPPER.writeValueAsBytes(new Stored(FORMAT, next)));
      sync(draft);
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      sync(requireNonNull(file.toAbsolutePath().getParent()));
    } catch (IOException e) {
      throw new RegistryUnavailableException("Cannot write " + file + ": " + e.getMessage(), e);
    }
  }

  private static void sync(Path path) throws IOException {
    try (FileChannel channel = FileChannel.open(path)) {
      channel.force(true);
    }
  }

  private static String normalize(String text) {
    try {
      return SchemaText.portable(new Schema.Parser().setValidateDefaults(false).parse(text));
    } catch (RuntimeException | StackOverflowError e) {
      // Avro follows a chain of named types by recursion.
      throw new RefusedSchema("Invalid schema: " + CommandFailure.rootMessage(e));
    }
  }
}
