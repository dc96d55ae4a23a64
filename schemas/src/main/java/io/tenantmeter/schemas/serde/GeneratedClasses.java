package io.tenantmeter.schemas.serde;

import io.tenantmeter.schemas.avro.ContainerEvent;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.util.ClassSecurityValidator;

/** Avro loads a generated class only once it is trusted. */
final class GeneratedClasses {
  private static boolean trusted;

  private GeneratedClasses() {}

  static synchronized void trust() {
    if (trusted) {
      return;
    }
    trusted = true;
    String ours = ContainerEvent.class.getPackageName();
    ClassSecurityValidator.setGlobal(
        ClassSecurityValidator.composite(
            ClassSecurityValidator.getGlobal(), type -> type.getPackageName().equals(ours)));
  }

  /** A data model of its own, which may load this jar's records. */
  static SpecificData data() {
    trust();
    return new SpecificData(ContainerEvent.class.getClassLoader());
  }
}
