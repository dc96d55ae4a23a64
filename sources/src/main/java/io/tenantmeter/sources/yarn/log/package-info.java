/** Reads the logs of the ResourceManager and the NodeManagers, from Hadoop 2.6 to 3.5. */
@NullMarked
package io.tenantmeter.sources.yarn.log;

import org.jspecify.annotations.NullMarked;
