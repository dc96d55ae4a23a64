package io.tenantmeter.sources.common;

import java.util.List;

/**
 * What a converter did.
 *
 * @param read for each file, one line on what it held
 * @param events how many events were written
 */
public record Conversion(List<String> read, long events, List<Notes.Note> notes) {}
