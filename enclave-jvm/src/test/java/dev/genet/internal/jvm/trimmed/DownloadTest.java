package dev.genet.internal.jvm.trimmed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.genet.internal.model.BadInputException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DownloadTest {
  private static final String TEXT = "the source";

  @TempDir Path folder;
  private HttpServer server;
  private final List<String> asked = new CopyOnWriteArrayList<>();

  @BeforeEach
  void serve() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void answer(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath().substring(1);
    asked.add(path);
    exchange.getResponseHeaders().add("Location", "/right");
    byte[] body =
        (path.equals("right") ? TEXT : "a longer text, of another version").getBytes(UTF_8);
    exchange.sendResponseHeaders(
        path.equals("dropped") ? 404 : path.equals("moved") ? 302 : 200, body.length);
    try (exchange) {
      exchange.getResponseBody().write(body);
    }
  }

  private Path download(String... paths) throws IOException {
    String root = "http://127.0.0.1:" + server.getAddress().getPort() + "/";
    List<URI> addresses = Stream.of(paths).map(path -> URI.create(root + path)).toList();
    return new Download("source.tar", DigestUtils.sha256Hex(TEXT), addresses, "Fetch it.")
        .into(folder, stage -> {});
  }

  @Test
  void goesOnUntilAnAddressHasTheRightBytes() throws IOException {
    assertThat(download("dropped", "other", "moved", "unused")).hasContent(TEXT);
    assertThat(asked).containsExactly("dropped", "other", "moved", "right");
    assertThat(folder.toFile().list()).containsExactly("source.tar");
  }

  @Test
  void saysWhatEachAddressDidAndKeepsNothing() {
    assertThatThrownBy(() -> download("dropped", "other"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll(
            "cannot be downloaded. Fetch it.", "/dropped failed with", "/other has the SHA-256");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void downloadsAgainOnlyWhatIsDamaged() throws IOException {
    Path file = download("right");
    assertThat(download("unused")).isEqualTo(file);
    Files.writeString(file, "damaged");
    assertThat(download("right")).hasContent(TEXT);
    assertThat(asked).containsExactly("right", "right");
  }
}
