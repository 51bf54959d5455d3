package dev.genet.system.boundary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.kit.harness.App;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeArraysIT {
  @Test
  void theyCrossAsSmallOnesDo(@TempDir Path folder) throws IOException {
    App app =
        App.of(folder, com.example.arrays.Main.class)
            .partition(
                "Shelf",
                "<Callback>java.lang.Runnable</Callback>",
                "<Callback>java.util.function.Consumer</Callback>",
                "<Callback>java.util.function.Supplier</Callback>",
                "<Separate>com.example.arrays.Shelf#swap</Separate>");
    assertThat(app.same()).hasLineCount(2 * 3 * 43);
  }
}
