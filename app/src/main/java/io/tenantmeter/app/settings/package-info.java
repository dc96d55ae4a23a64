/** Settings from flags, the environment and one file. */
@NullMarked
package io.tenantmeter.app.settings;

import org.jspecify.annotations.NullMarked;
