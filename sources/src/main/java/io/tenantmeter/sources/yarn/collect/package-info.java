/** Follows a live YARN cluster: its ResourceManager, and its NodeManagers for use. */
@NullMarked
package io.tenantmeter.sources.yarn.collect;

import org.jspecify.annotations.NullMarked;
