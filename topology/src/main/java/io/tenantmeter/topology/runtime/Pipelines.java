package io.tenantmeter.topology.runtime;

import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.Pipeline;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.PipelineException;
import java.io.IOException;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.TimeoutException;

/** Starts pipelines. */
public final class Pipelines {
  private Pipelines() {}

  /**
   * Creates the topics that are missing and starts an instance, which is ready a little later.
   *
   * @throws PipelineException if Kafka cannot be reached, or the settings do not fit its topics
   */
  public static Pipeline start(PipelineConfig config) {
    Properties adminSettings = new Properties();
    adminSettings.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, "15000");
    adminSettings.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, "30000");
    adminSettings.putAll(config.kafka());
    Admin admin = null;
    try {
      admin = Admin.create(adminSettings);
      Layout layout = new Topics(admin, config).ensure();
      var pipeline = new StreamsPipeline(config, layout, admin, StreamsSettings.of(layout, config));
      pipeline.start();
      admin = null;
      return pipeline;
    } catch (ExecutionException | KafkaException | IOException e) {
      throw new PipelineException(explain(e, config), e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new PipelineException("Interrupted while starting", e);
    } finally {
      if (admin != null) {
        admin.close(Duration.ZERO);
      }
    }
  }

  private static String explain(Throwable error, PipelineConfig config) {
    Throwable cause = error;
    while (cause.getCause() != null) {
      cause = cause.getCause();
    }
    String servers = config.kafka().get(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
    return cause instanceof TimeoutException
        ? "Kafka at " + servers + " gave no answer. Check the address and the security settings."
        : "The pipeline cannot start on Kafka at " + servers + ": " + cause.getMessage();
  }
}
