package io.tenantmeter.accounting.query;

import io.tenantmeter.accounting.time.Range;
import java.util.List;

/**
 * The selected minutes of one window of an answer.
 *
 * @param window its bounds on the calendar
 * @param selected in order, and never empty
 */
public record Bucket(Range window, List<Range> selected) {}
