package io.tenantmeter.server.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.tenantmeter.analysis.CommandFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CredentialsFileTest {
  private static final String FILE =
      """
      credentials:
        - user: admin
          password: 007
        - token: abc
          queues: [etl, root.ml]
          users: ann
      """;

  @TempDir private Path directory;

  @Test
  void readsPasswordsTokensAndLimitsAsAnyEditorSavesThem() throws IOException {
    for (String text :
        List.of(FILE, "\uFEFF" + FILE.replace("\n", "\r\n\r\n"), "version: 1\n" + FILE)) {
      assertThat(read(text))
          .containsExactly(
              Credential.basic("admin", "007"),
              new Credential(
                  null, "abc", new Access(true, Set.of("root.etl", "root.ml"), Set.of("ann"))));
    }
  }

  /** Each of these, read leniently, would give a credential more than was meant. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      credentials: [{token: hush, queue: etl}]             | a key is unknown
      credentials: [{token: hush, queues: }]               | names no queue
      credentials: [{token: hush, queues: []}]             | names no queue
      credentials: [{token: hush, users: a, users: b}]     | line 1
      credentials: [{token: hush, user: a}]                | either user and password, or token
      credentials: [{user: a, password: ""}]               | empty
      credentials: [{user: a, password: "hush}]            | line 1
      credentials: [{user: a, password: x,hush}]           | a key is unknown
      credentials: [hush]                                  | line 1
      credentials: []                                      | lists no credentials
      {version: 2, credentials: [{token: hush}]}           | version 1
      """)
  void aMistakeIsNamedWithoutQuotingASecret(String text, String expected) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(CommandFailure.class)
        .hasMessageContaining(expected)
        .hasMessageNotContaining("hush");
  }

  private List<Credential> read(String text) throws IOException {
    return CredentialsFile.read(Files.writeString(directory.resolve("credentials.yaml"), text));
  }
}
