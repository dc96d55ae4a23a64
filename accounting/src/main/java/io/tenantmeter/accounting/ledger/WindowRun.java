package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.time.Range;

/** Consecutive windows that all have the same stored rows. */
@SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
record WindowRun(Range windows, byte[] windowRows) {}
