package dev.genet.internal.attestation;

import static dev.genet.internal.attestation.QuoteRefusedException.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.genet.internal.shield.Credential;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * Serves a {@link Grantor} over HTTP, to callers who have the credential. Nothing that travels is
 * readable.
 */
public final class KeyService implements AutoCloseable {
  private static final int LARGEST_REQUEST = 64 << 10;
  private static final int THREADS = 32;

  private final HttpServer server;
  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Credential credential;
  private final Consumer<String> log;

  public KeyService(
      InetSocketAddress address, Grantor grantor, Credential credential, Consumer<String> log)
      throws IOException {
    this.credential = credential;
    this.log = log;
    // Without it, callers who stall would keep the threads for ever.
    System.setProperty("sun.net.httpserver.maxReqTime", "30");
    server = HttpServer.create(address, 0);
    server.createContext("/1/challenge", call -> answer(call, request -> grantor.challenge()));
    server.createContext(
        "/1/grant",
        call ->
            answer(
                call,
                evidence -> {
                  byte[] grant = grantor.grantToSimulated(evidence);
                  log.accept("Granted to " + callerOf(call) + ", on simulated evidence.");
                  return grant;
                }));
    server.setExecutor(threads);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  private void answer(HttpExchange call, UnaryOperator<byte[]> step) throws IOException {
    try (call) {
      byte[] request = call.getRequestBody().readNBytes(LARGEST_REQUEST);
      String proof =
          Objects.requireNonNullElse(call.getRequestHeaders().getFirst(Credential.HEADER), "");
      int status = HttpURLConnection.HTTP_OK;
      byte[] body;
      try {
        require(
            MessageDigest.isEqual(
                credential.proofOf(request).getBytes(UTF_8), proof.getBytes(UTF_8)),
            "The credential is missing or wrong. Name its file with -Dgenet.keyCredential=FILE.");
        body = step.apply(request);
      } catch (QuoteRefusedException e) {
        log.accept("Refused " + callerOf(call) + ". " + e.getMessage());
        status = HttpURLConnection.HTTP_FORBIDDEN;
        body = String.valueOf(e.getMessage()).getBytes(UTF_8);
      }
      call.sendResponseHeaders(status, body.length);
      call.getResponseBody().write(body);
    }
  }

  private static String callerOf(HttpExchange call) {
    return call.getRemoteAddress().getAddress().getHostAddress();
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdown();
  }
}
