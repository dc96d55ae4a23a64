package io.tenantmeter.it.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import io.tenantmeter.it.support.ChildProcess;
import io.tenantmeter.it.support.Product;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The completion script, in a real bash. */
@Tag("slow")
class CompletionIT {
  @Test
  void completesCommandsAndOptions() {
    String script =
        Product.run("completion").successfulOut()
            + """

            try() {
              COMP_LINE="$*"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
              _complete_tenantmeter; echo "${COMPREPLY[*]}"
            }
            try tenantmeter pub
            try tenantmeter serve --data
            try tenantmeter collect yarn --std
            """;
    assertThat(ChildProcess.run(new ProcessBuilder("bash"), script).successfulOut().lines())
        .containsExactly("publish", "--data-dir", "--stdout");
  }
}
