/** Reads the REST API of the ResourceManager, from Hadoop 2.6 to 3.5. */
@NullMarked
package io.tenantmeter.sources.yarn.rest;

import org.jspecify.annotations.NullMarked;
