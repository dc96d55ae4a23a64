/** Sending events to Kafka. */
@NullMarked
package io.tenantmeter.app.publish;

import org.jspecify.annotations.NullMarked;
