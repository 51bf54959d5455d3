package dev.genet.internal.attestation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.genet.internal.shield.Credential;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Callers who stop halfway through a request. */
class KeyServiceTest {
  private static final String REQUEST =
      "POST /1/challenge HTTP/1.1\r\nConnection: close\r\nContent-Length: 2\r\n\r\n..";

  private final List<Socket> sockets = new ArrayList<>();
  private Credential credential;
  private KeyService service;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    credential = Credential.read(Files.writeString(folder.resolve("credential"), "c".repeat(40)));
    service =
        new KeyService(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            new Grantor(OwnerKey.generate(), Map.of(), Map.of(), InstantSource.system()),
            new KeyService.Trust(null, true, credential),
            line -> {});
  }

  @AfterEach
  void stop() throws IOException {
    for (Socket socket : sockets) {
      socket.close();
    }
    service.close();
  }

  private Socket send(String text) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), service.port());
    sockets.add(socket);
    socket.getOutputStream().write(text.getBytes(ISO_8859_1));
    return socket;
  }

  private static String answerOn(Socket socket) throws IOException {
    return new String(socket.getInputStream().readAllBytes(), ISO_8859_1);
  }

  /** Had the answer waited for the service's time limit, no stalled caller would be left. */
  @ParameterizedTest
  @ValueSource(ints = {40, 2 * ExchangeThreads.MOST_WAITING})
  void anHonestCallerIsAnsweredWhileOthersStillStall(int stalled) throws IOException {
    String inTheBody = REQUEST.substring(0, REQUEST.length() - 1);
    Socket slow = null;
    for (int i = 0; i < stalled; i++) {
      slow = send(i % 2 == 0 ? "PO" : inTheBody);
    }
    String proof = Credential.HEADER + ": " + credential.proofOf("..".getBytes(ISO_8859_1));
    assertThat(answerOn(send(REQUEST.replace("\r\n\r\n", "\r\n" + proof + "\r\n\r\n"))))
        .startsWith("HTTP/1.1 200");

    slow.getOutputStream().write('.');
    assertThat(answerOn(slow)).startsWith("HTTP/1.1 403");
  }
}
