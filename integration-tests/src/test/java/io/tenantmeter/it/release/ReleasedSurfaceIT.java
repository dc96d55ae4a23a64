package io.tenantmeter.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** This build may add to the public surface of every release, but not remove or change any. */
class ReleasedSurfaceIT {
  @Test
  void keepsCommandsAndFlags() throws IOException {
    assertKeeps(CommandSurface.FILE, CommandSurface.list());
  }

  @Test
  void keepsRoutesAndTheirFields(@TempDir Path dataDir) throws Exception {
    assertKeeps(RouteSurface.FILE, RouteSurface.list(dataDir));
  }

  @Test
  void keepsTheSchemasJar() throws Exception {
    assertKeeps(SchemasJarSurface.FILE, SchemasJarSurface.list());
  }

  private static void assertKeeps(String file, SurfaceListing built) throws IOException {
    List<Path> releases;
    try (Stream<Path> paths = Files.list(SurfaceListing.FOLDER)) {
      releases = paths.filter(Files::isDirectory).sorted().toList();
    }
    assertThat(releases).isNotEmpty();
    for (Path release : releases) {
      SurfaceListing released = SurfaceListing.read(release.resolve(file));
      assertThat(released.items()).isNotEmpty();
      List<String> missing = released.missingFrom(built);
      assertThat(missing)
          .withFailMessage(
              "This build removes or changes what release %s made public. Restore it, and leave %s"
                  + " as it is:%n  %s",
              release.getFileName(), file, String.join("\n  ", missing))
          .isEmpty();
    }
  }
}
