package io.tenantmeter.schemas;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Public only for Tenantmeter's other modules. Any release may change or remove it. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface Internal {}
