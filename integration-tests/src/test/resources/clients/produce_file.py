"""Sends a file of JSON events through Confluent's Avro serializer, in each of the ways it has."""

import itertools
import json
import sys

from confluent_kafka import KafkaException, Producer
from confluent_kafka.schema_registry import (
    SchemaRegistryClient,
    header_schema_id_serializer,
    prefix_schema_id_serializer,
)
from confluent_kafka.schema_registry.avro import AvroSerializer
from confluent_kafka.serialization import MessageField, SerializationContext

CONTAINERS = "tenantmeter.container-events"
SNAPSHOTS = "tenantmeter.scheduler-snapshots"


def ways(registry, topic, unused_field):
    """Each pairing of a writer's schema, a way to name it, and a key or none."""
    schema = json.loads(registry.get_latest_version(f"{topic}-value").schema.schema_str)
    more = [{"name": "rack", "type": "string", "default": "r1"}, *schema["fields"]]
    fewer = [field for field in schema["fields"] if field["name"] != unused_field]
    assert len(fewer) < len(schema["fields"])
    serializers = [
        AvroSerializer(registry, json.dumps({**schema, "fields": fields}), conf=conf)
        for fields, register in ((schema["fields"], False), (more, True), (fewer, True))
        for naming in (prefix_schema_id_serializer, header_schema_id_serializer)
        for conf in [{"schema.id.serializer": naming, "auto.register.schemas": register}]
    ]
    return itertools.cycle(itertools.product(serializers, (True, False)))


def delivered(error, _):
    if error:
        raise KafkaException(error)


def main(brokers, registry_url, path):
    registry = SchemaRegistryClient({"url": registry_url})
    producer = Producer({"bootstrap.servers": brokers})
    cycles = {
        CONTAINERS: ways(registry, CONTAINERS, "otherResources"),
        SNAPSHOTS: ways(registry, SNAPSHOTS, "type"),
    }
    counts = {"prefix": 0, "header": 0}
    with open(path, encoding="utf-8") as lines:
        for event in map(json.loads, lines):
            topic = SNAPSHOTS if event["type"] == "SNAPSHOT" else CONTAINERS
            serialize, keyed = next(cycles[topic])
            context = SerializationContext(topic, MessageField.VALUE, [])
            value = serialize(event, context)
            key = event.get("containerId") if keyed else None
            producer.produce(topic, value, key, headers=context.headers, on_delivery=delivered)
            counts["header" if context.headers else "prefix"] += 1
    assert producer.flush(120) == 0
    print(json.dumps(counts))


main(*sys.argv[1:])
