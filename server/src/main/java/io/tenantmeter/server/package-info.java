/** Starts and stops one instance: HTTP, the pipeline, and its own broker and registry. */
@NullMarked
package io.tenantmeter.server;

import org.jspecify.annotations.NullMarked;
