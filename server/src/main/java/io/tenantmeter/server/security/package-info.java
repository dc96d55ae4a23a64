/** Who may call, over what connection, and which tenants they see. */
@NullMarked
package io.tenantmeter.server.security;

import org.jspecify.annotations.NullMarked;
