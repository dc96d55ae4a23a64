package io.tenantmeter.accounting.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BytesTest {
  @ParameterizedTest
  @ValueSource(doubles = {0, 1, -1, 0.5, 1e-300, 0x1p61, 0x1p61 - 1024, -0x1p61, 1e300})
  void aNumberComesBackExactly(double value) {
    assertThat(new ByteWriter().number(value).reader().number()).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 127, 128, -1, Long.MAX_VALUE, Long.MIN_VALUE})
  void aLongComesBackInEachForm(long value) {
    ByteReader in = new ByteWriter().signed(value).unsigned(value).sortable(value).reader();
    assertThat(List.of(in.signed(), in.unsigned(), in.sortable())).containsOnly(value);
  }

  @Test
  void aNewerFormatIsRefusedByName() {
    assertThatThrownBy(() -> ByteReader.versioned(ByteWriter.versioned(2).toBytes(), 1))
        .isInstanceOf(UnknownFormatException.class)
        .hasMessageContaining("format version 2");
  }
}
