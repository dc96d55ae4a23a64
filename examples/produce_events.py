"""Sends the life of one container with Confluent's client and its Avro serializer.

    pip install 'confluent-kafka[avro]'
    python examples/produce_events.py [BROKERS [REGISTRY_URL]]
"""

import sys
import time
import uuid

from confluent_kafka import KafkaException, Producer
from confluent_kafka.schema_registry import SchemaRegistryClient
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

TOPIC = "tenantmeter.container-events"


def delivered(error, message):
    if error:
        raise KafkaException(error)
    print(f"Sent {message.topic()}-{message.partition()}@{message.offset()}")


def main(brokers="127.0.0.1:9092", registry_url="http://127.0.0.1:7180/registry"):
    registry = SchemaRegistryClient({"url": registry_url})
    # Version 1 is the schema that the server registered.
    serialize = AvroSerializer(registry, registry.get_version(f"{TOPIC}-value", 1).schema)
    # Any partitioner gives the same report; Java's saves the pipeline a hop.
    producer = Producer({"bootstrap.servers": brokers, "partitioner": "murmur2_random"})

    now_ms = int(time.time() * 1000)
    container = {"cluster": "from-python", "containerId": str(uuid.uuid4())}
    subject = {"queue": "root.etl", "user": "u1", "vcores": 2, "memoryMb": 4096}
    use = {"periodMs": 60_000, "usedVcores": 0.5, "usedMemoryMb": 1024}
    for event in (
        {"type": "ALLOCATED", "time": now_ms - 60_000, **container, **subject},
        {"type": "USAGE", "time": now_ms, **container, **subject, **use},
        {"type": "RELEASED", "time": now_ms, **container},
    ):
        value = serialize(event, SerializationContext(TOPIC, MessageField.VALUE))
        producer.produce(TOPIC, key=event["containerId"], value=value, on_delivery=delivered)
    if producer.flush(60):
        sys.exit(f"Kafka at {brokers} did not take the events")


if __name__ == "__main__":
    main(*sys.argv[1:])
