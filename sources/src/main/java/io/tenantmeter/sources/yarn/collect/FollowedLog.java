package io.tenantmeter.sources.yarn.collect;

import java.nio.file.Path;
import java.time.ZoneId;

/** A log to follow, and the zone of its times. */
public record FollowedLog(Path path, ZoneId zone) {}
