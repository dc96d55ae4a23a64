package io.tenantmeter.topology.windows;

import io.tenantmeter.accounting.ledger.LedgerListener;
import io.tenantmeter.accounting.ledger.RowSize;
import io.tenantmeter.accounting.sums.Scope;
import io.tenantmeter.schemas.Refusal;
import io.tenantmeter.topology.Layout;
import io.tenantmeter.topology.PipelineConfig;
import io.tenantmeter.topology.messages.DeadLetters;
import io.tenantmeter.topology.messages.ReroutedMessage;
import io.tenantmeter.topology.progress.RegistryRetry;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Sends what a ledger passes on to its topics. Records carry the wall clock, never event time. */
final class Publisher implements LedgerListener {
  private final ProcessorContext<byte[], byte[]> context;
  private final PipelineConfig config;
  private final RegistryRetry registry;
  private final Serializer<SpecificRecord> serializer;
  private final String minuteTopic;
  private final String hourTopic;

  Publisher(
      ProcessorContext<byte[], byte[]> context, PipelineConfig config, RegistryRetry registry) {
    this.context = context;
    this.config = config;
    this.registry = registry;
    serializer = config.rows().get();
    minuteTopic = config.topics().minuteRows();
    hourTopic = config.topics().hourRows();
  }

  @Override
  public boolean wantsRows(RowSize size, Scope scope) {
    return switch (size) {
      case MINUTE -> scope == Scope.USER ? config.userMinuteRows() : scope != Scope.APPLICATION;
      case HOUR -> scope != Scope.APPLICATION;
      case QUARTER, DAY -> false;
    };
  }

  @Override
  public void row(Row row) {
    boolean minute = row.size() == RowSize.MINUTE;
    Headers headers = new RecordHeaders();
    byte[] value = null;
    if (row.content() != null) {
      SpecificRecord record = RowRecords.value(row, row.content());
      String topic = minute ? minuteTopic : hourTopic;
      value = registry.call(() -> serializer.serialize(topic, headers, record));
    }
    context.forward(
        new Record<>(RowRecords.key(row), value, config.clock().millis(), headers),
        minute ? Layout.MINUTE_ROWS_SINK : Layout.HOUR_ROWS_SINK);
  }

  @Override
  public void finality(String cluster, long generation, long finalBeforeMs) {
    byte[] value = new ReroutedMessage.FinalityNotice(cluster, generation, finalBeforeMs).toBytes();
    context.forward(
        new Record<byte[], byte[]>(null, value, config.clock().millis()), Layout.FINALITY_SINK);
  }

  void deadLetter(ConsumerRecord<byte[], byte[]> record, Refusal cause, String message) {
    context.forward(
        DeadLetters.of(record, cause, message, config.clock().millis()), Layout.LATE_DELTAS_SINK);
  }
}
