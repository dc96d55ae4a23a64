package io.tenantmeter.accounting.ledger;

import io.tenantmeter.accounting.time.Range;

/** Consecutive windows whose rows are all the same stored block. */
@SuppressWarnings("ArrayRecordComponent") // Only carried, never compared.
record WindowRun(Range windows, byte[] windowRows) {}
