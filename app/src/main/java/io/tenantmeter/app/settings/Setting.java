package io.tenantmeter.app.settings;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks an option that the environment and the settings file can give too: {@code --data-dir} is
 * {@code TENANTMETER_DATA_DIR} and {@code data-dir}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Setting {}
