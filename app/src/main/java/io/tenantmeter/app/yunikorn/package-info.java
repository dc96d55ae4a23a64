/** The command that reads YuniKorn. */
@NullMarked
package io.tenantmeter.app.yunikorn;

import org.jspecify.annotations.NullMarked;
