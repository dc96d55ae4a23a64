/** A consumer's side of the reporting topics, written from the docs in their schema. */
@NullMarked
package io.tenantmeter.testkit.rows;

import org.jspecify.annotations.NullMarked;
