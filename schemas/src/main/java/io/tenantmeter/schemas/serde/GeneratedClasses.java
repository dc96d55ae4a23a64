package io.tenantmeter.schemas.serde;

import io.tenantmeter.schemas.avro.ContainerEvent;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.util.ClassSecurityValidator;

/** Avro loads a generated class only once it is trusted. */
final class GeneratedClasses {
  static {
    String ours = ContainerEvent.class.getPackageName();
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(), type -> type.getPackageName().equals(ours)));
  }

  private GeneratedClasses() {}

  /** A data model of its own, which may load this jar's records. */
  static SpecificData data() {
    return new SpecificData(ContainerEvent.class.getClassLoader());
  }
}
