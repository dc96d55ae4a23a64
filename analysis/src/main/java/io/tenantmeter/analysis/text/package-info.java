/** Numbers in sentences, and rows as CSV. */
@NullMarked
package io.tenantmeter.analysis.text;

import org.jspecify.annotations.NullMarked;
