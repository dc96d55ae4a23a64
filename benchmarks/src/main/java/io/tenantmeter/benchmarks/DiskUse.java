package io.tenantmeter.benchmarks;

import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.benchmarks.rig.Broker;
import io.tenantmeter.benchmarks.rig.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/**
 * The bytes that a stopped product has left: one replica, before the broker compacts anything.
 *
 * @param events all that it took in, over the given minutes of event time
 * @param topicBytes by name, without the prefix; the changelogs are among them
 */
record DiskUse(long events, long minutes, long storeBytes, Map<String, Long> topicBytes) {
  static DiskUse of(Product product, Broker broker, Workload workload)
      throws IOException, ExecutionException, InterruptedException {
    try (Stream<Path> files = Files.walk(product.dataDir())) {
      return new DiskUse(
          workload.events(),
          workload.elapsed().toMinutes(),
          files.filter(Files::isRegularFile).mapToLong(file -> file.toFile().length()).sum(),
          broker.topicBytes(product.topics().prefix()));
    }
  }
}
