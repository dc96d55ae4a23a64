/** Confluent's wire format and Schema Registry API, for Kafka producers and consumers. */
@NullMarked
package io.tenantmeter.schemas.serde;

import org.jspecify.annotations.NullMarked;
