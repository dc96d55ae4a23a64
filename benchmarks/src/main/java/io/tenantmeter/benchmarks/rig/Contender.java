package io.tenantmeter.benchmarks.rig;

import io.tenantmeter.benchmarks.load.Workload;
import io.tenantmeter.schemas.TopicNames;

/** A running job with input topics of its own. */
public interface Contender extends AutoCloseable {
  /** Of the topic of container events. */
  int PARTITIONS = 4;

  Jvm jvm();

  TopicNames topics();

  /** Returns once its committed output includes all that the workload has given. */
  void awaitOutput(Workload workload) throws Exception;

  @Override
  void close();
}
