"""Reads the hourly rows with Confluent's client, and prints each queue's totals as JSON.

    pip install 'confluent-kafka[avro]'
    python examples/consume_rows.py [BROKERS [REGISTRY_URL]]
"""

import json
import sys
from collections import Counter

from confluent_kafka import OFFSET_BEGINNING, Consumer, KafkaError, KafkaException, TopicPartition
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroDeserializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "tenantmeter.tenant-utilization.hour"


def read_rows(brokers, registry_url):
    """The last value of each key. A correction replaces a row, and a tombstone removes it."""
    deserialize = AvroDeserializer(SchemaRegistryClient({"url": registry_url}))
    consumer = Consumer(
        {
            "bootstrap.servers": brokers,
            "group.id": "example",
            "enable.auto.commit": False,
            "enable.partition.eof": True,
            "isolation.level": "read_committed",
        }
    )
    unread = set(consumer.list_topics(TOPIC, timeout=30).topics[TOPIC].partitions)
    consumer.assign([TopicPartition(TOPIC, each, OFFSET_BEGINNING) for each in unread])
    rows = {}
    while unread:
        message = consumer.poll()
        if not message.error():
            context = SerializationContext(TOPIC, MessageField.VALUE, message.headers())
            rows[message.key()] = deserialize(message.value(), context)
        elif message.error().code() == KafkaError._PARTITION_EOF:
            unread.discard(message.partition())
        else:
            raise KafkaException(message.error())
    consumer.close()
    return [row for row in rows.values() if row]


def main(brokers="127.0.0.1:9092", registry_url="http://127.0.0.1:7180/registry"):
    # Add sums and divide last: a mean of means would be wrong.
    observed_seconds, vcore_seconds = Counter(), Counter()
    for row in read_rows(brokers, registry_url):
        if row["scope"] == "CLUSTER":
            observed_seconds[row["cluster"]] += row["clusterSums"]["seconds"]
        elif row["scope"] == "POOL" and row["shown"]:
            vcore_seconds[row["cluster"], row["tenantName"]] += row["vcoreSeconds"]
    for (cluster, queue), held in sorted(vcore_seconds.items()):
        seconds = observed_seconds[cluster]
        total = {"vcoreSeconds": held, "avgYarnCpuAllocation": held / seconds if seconds else None}
        print(json.dumps({"cluster": cluster, "queue": queue, **total}))


if __name__ == "__main__":
    main(*sys.argv[1:])
