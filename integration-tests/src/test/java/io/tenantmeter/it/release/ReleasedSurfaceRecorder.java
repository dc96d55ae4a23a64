package io.tenantmeter.it.release;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.it.support.Product;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Lists the public surface of this checkout's build; it runs only when named, at a release. Add the
 * release's new routes to {@code requests.txt} first.
 */
class ReleasedSurfaceRecorder {
  @Test
  void record(@TempDir Path dataDir) throws Exception {
    SurfaceListing routes = RouteSurface.list(dataDir);
    assertThat(
            Files.readAllLines(SurfaceListing.FOLDER.resolve("requests.txt")).stream()
                .map(line -> line.replaceFirst("\\?.*", "")))
        .as("the routes in requests.txt")
        .containsAll(routes.items());

    String version = Product.run("--version").successfulOut().strip().replace("Tenantmeter ", "");
    Path folder = Files.createDirectory(SurfaceListing.FOLDER.resolve(version));
    routes.write(folder.resolve(RouteSurface.FILE));
    CommandSurface.list().write(folder.resolve(CommandSurface.FILE));
    SchemasJarSurface.list().write(folder.resolve(SchemasJarSurface.FILE));
  }
}
