/** Reads pods' use from Kubernetes' metrics API. */
@NullMarked
package io.tenantmeter.sources.kubernetes;

import org.jspecify.annotations.NullMarked;
