package io.tenantmeter.server.routes;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one scrape's samples into their families. */
final class Exposition {
  private static final String PREFIX = "tenantmeter_";

  private final Map<String, GaugeSnapshot.Builder> gauges = new HashMap<>();
  private final Map<String, CounterSnapshot.Builder> counters = new HashMap<>();

  void gauge(String name, String help, Labels labels, double value) {
    gauges
        .computeIfAbsent(name, absent -> GaugeSnapshot.builder().name(PREFIX + name).help(help))
        .dataPoint(GaugeDataPointSnapshot.builder().labels(labels).value(value).build());
  }

  /** An unknown value gives no sample. */
  void counter(String name, String help, Labels labels, @Nullable Long value) {
    if (value != null) {
      counters
          .computeIfAbsent(name, absent -> CounterSnapshot.builder().name(PREFIX + name).help(help))
          .dataPoint(
              CounterDataPointSnapshot.builder().labels(labels).value(value.doubleValue()).build());
    }
  }

  Answer answer() throws IOException {
    List<MetricSnapshot> families = new ArrayList<>();
    gauges.values().forEach(family -> families.add(family.build()));
    counters.values().forEach(family -> families.add(family.build()));
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    PrometheusTextFormatWriter.create().write(text, new MetricSnapshots(families));
    return Answer.of(PrometheusTextFormatWriter.CONTENT_TYPE, text.toByteArray());
  }
}
