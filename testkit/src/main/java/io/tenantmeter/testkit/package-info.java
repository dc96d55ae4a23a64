/** What tests share: the worked cases, seeded histories and queries, and comparisons. */
@NullMarked
package io.tenantmeter.testkit;

import org.jspecify.annotations.NullMarked;
