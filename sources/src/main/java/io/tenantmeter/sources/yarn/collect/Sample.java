package io.tenantmeter.sources.yarn.collect;

import io.tenantmeter.schemas.Event;
import io.tenantmeter.sources.common.Subject;
import io.tenantmeter.sources.yarn.Size;
import java.util.function.Function;

/** A sample of use that still lacks its queue and user. */
record Sample(String containerId, Size size, Function<Subject, Event> event) {}
