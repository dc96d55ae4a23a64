/** The commands that read YARN and trace files. */
@NullMarked
package io.tenantmeter.app.yarn;

import org.jspecify.annotations.NullMarked;
